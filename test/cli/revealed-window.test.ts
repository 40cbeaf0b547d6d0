import * as fc from "fast-check";
import { expect, test } from "vitest";
import { revealedIn, unexpectedWindow } from "../../src/agents/claude-code/revealed";
import { ClaudeLog } from "../support/claude";
import { Home } from "../support/home";

function start(tokens, model = "claude-opus-4-8", version = "2.1.358") {
  const home = new Home();
  const log = Object.assign(new ClaudeLog(home), { model, common: { version } });
  const transcript_path = log.turn("Fix the cart", tokens).save();
  /** The variables are the agent's alone. */
  function call(command, input, variables) {
    const { env } = home;
    home.env = { ...env, CLAUDE_PID: "100", ...variables };
    const { stdout } = home.run([command], { session_id: log.id, cwd: home.project, transcript_path, ...input });
    home.env = env;
    return stdout;
  }
  return {
    home,
    log,
    hook: (variables = {}) =>
      call("hook", { hook_event_name: "Stop", context_window: { context_window_size: 1e6 } }, variables),
    statusLine: (window) => call("statusline", figures(log.context, window), {}),
    context: async () => (await home.look()).context,
  };
}

const figures = (input_tokens, window) => ({
  context_window: {
    context_window_size: 1e6,
    current_usage: { input_tokens },
    used_percentage: Math.round((100 * input_tokens) / window),
  },
});

test("the 400K default is assumed until the status line bears it out", async () => {
  const { home, hook, statusLine, context } = start(280_000);
  const assumed = { window: 400_000, windowSource: "assumed", largerWindow: 1_000_000 };
  expect(await home.look()).toMatchObject({ context: assumed, notes: [expect.stringContaining("assumed to be 400K")] });
  hook();
  expect(await context()).toMatchObject(assumed);
  statusLine(400_000);
  expect(await home.look()).toMatchObject({ context: { windowSource: "reported by the agent" }, notes: [] });
});

test.each([
  ["2.1.358", 150_000, 150_000, 117_000],
  ["2.1.358", 600_000, 600_000, 567_000],
  ["2.1.288", 1_000_000, 250_000, 217_000],
])("in %s, a percentage of %i against settings of 250K gives %i", async (version, shown, window, compactsAt) => {
  const { home, statusLine, context } = start(90_000, undefined, version);
  home.write(".claude/settings.json", { autoCompactWindow: 250_000 });
  expect(statusLine(shown)).toContain(`${Math.round(9e6 / window)}%`);
  expect(await context()).toMatchObject({ window, compactsAt });
});

test("a flag's window ends with its run, and a repeated figure is not stored again", async () => {
  const { home, hook, statusLine, context } = start(90_000);
  const observed = () => home.read("leeway/observed/claude-code/session-1.jsonl");
  statusLine(150_000);
  const once = observed();
  statusLine(150_000);
  hook();
  expect([observed(), (await context()).window]).toEqual([once, 150_000]);
  hook({ CLAUDE_PID: "101" });
  expect((await context()).window).toBe(400_000);
});

test("the variables of the agent's shell count in place of the editor's, and no others are stored", async () => {
  const { home, hook, context } = start(90_000);
  home.env.DISABLE_AUTO_COMPACT = "1";
  hook({
    DISABLE_AUTO_COMPACT: "",
    CLAUDE_CODE_AUTO_COMPACT_WINDOW: "600k",
    ANTHROPIC_BASE_URL: "https://a:hunter2@b",
  });
  expect(await context()).toMatchObject({ window: 600_000, compactsAt: 567_000 });
  expect(home.stored()).not.toContain("hunter2");
});

test("/context's figure stands above the default", async () => {
  const { log, context } = start(90_000);
  log.add({ type: "system", subtype: "local_command", contextUsage: { raw_max_tokens: 600_000 } }).save();
  expect(await context()).toMatchObject({ window: 600_000, windowSource: "reported by the agent" });
});

test("whatever the window, the one that is inferred gives the agent's percentage", async () => {
  await fc.assert(
    fc.property(fc.integer({ min: 100_000, max: 1e6 }), fc.integer({ min: 20, max: 990 }), (window, thousandths) => {
      const tokens = Math.round((window * thousandths) / 1000);
      const range = revealedIn(figures(tokens, window), { env: {} }).at(-1);
      expect(unexpectedWindow(range, window)).toBeUndefined();
      const inferred = unexpectedWindow(range, 400_000) ?? 400_000;
      expect(Math.abs((100 * tokens) / inferred - (100 * tokens) / window)).toBeLessThan(1.01);
    }),
  );
});

test.each([
  ["gpt-4o", { window: 128_000, windowSource: "model catalog", compactsAt: null }],
  ["gpt-4o[1m]", { window: 1_000_000 }],
  ["house-model", { window: 1_000_000, windowSource: "assumed" }],
])("another maker's %s has %j, whatever Claude Code reports", async (model, expected) => {
  const { hook, statusLine, context } = start(90_000, model);
  expect(await context()).toMatchObject(expected);
  hook();
  statusLine(1_000_000);
  expect(await context()).toMatchObject(expected);
});

test("a window that no catalog knows is called assumed before any warning", () => {
  expect(start(90_000, "house-model").home.run(["check"]).stdout).toContain("90K of 1M (assumed)");
});
