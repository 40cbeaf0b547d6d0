import { existsSync } from "node:fs";
import { join } from "node:path";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { describe, expect, test } from "vitest";
import { StreamMeter } from "../../src/core/speed/stream-meter";
import { ClaudeLog } from "../support/claude";
import { CodexLog } from "../support/codex";
import { Home, jsonLines, prose, usage } from "../support/home";
import { SAMPLES } from "../support/samples";
import { TOKEN } from "../support/secrets";

function answerTo(home, payload) {
  const { status, stdout, stderr } = home.run(["hook"], payload);
  expect([status, stderr]).toEqual([0, ""]);
  return stdout ? JSON.parse(stdout) : undefined;
}

function claude(context = 30_000) {
  const home = new Home();
  const log = new ClaudeLog(home).turn("Fix the cart", context);
  const payload = { session_id: log.id, transcript_path: log.save(), cwd: home.project, prompt_id: "p" };
  const hook = (hook_event_name, rest = {}) => answerTo(home, { ...payload, hook_event_name, ...rest });
  return { home, log, payload, hook, told: (...args) => hook(...args)?.hookSpecificOutput?.additionalContext };
}

describe("Claude Code's hook", () => {
  test("speaks once each time that the verdict worsens, in under 100 tokens", () => {
    const { home, log, told } = claude();
    home.write("shop/State/token_tracker.json", { current_week: 1 });
    const said = [30_000, 90_000, 95_000, 140_000, 100_000, 141_000, 195_000].map((context) => {
      log.turn("More", context).save();
      return told("PostToolUse");
    });
    expect(said.map((text) => text?.split(".")[0])).toEqual([
      undefined,
      "Leeway: GO ON, WITH CARE",
      undefined,
      "Leeway: START AFRESH",
      undefined,
      undefined,
      "Leeway: START AFRESH NOW",
    ]);
    expect(Math.max(...said.map((text) => countTokens(text ?? "")))).toBeLessThan(100);
    log.compact().turn("More", 140_000).save();
    expect(told("UserPromptSubmit")).toContain("140K of 200K");
  });

  test("adds no context from Stop or in a subagent, and keeps the news for the next chance", () => {
    const { hook, told } = claude(140_000);
    expect([hook("Stop").hookSpecificOutput, hook("PostToolUse", { agent_id: "a" })]).toEqual([undefined, undefined]);
    expect(told("UserPromptSubmit")).toContain("FINISH UP HERE");
  });

  test("gives figures before a large plan and before a wave of subagents", () => {
    const { told } = claude(90_000);
    told("PostToolUse");
    const plan = (tasks) =>
      told("PreToolUse", { tool_name: "ExitPlanMode", tool_input: { plan: "1. Do it\n".repeat(tasks) } });
    expect([plan(2), plan(6)]).toEqual([undefined, expect.stringContaining("with 6 tasks left")]);
    const dispatches = [1, 2, 3].map(() => told("PreToolUse", { tool_name: "Agent", tool_input: { prompt: "Look" } }));
    expect(dispatches).toEqual([undefined, expect.stringContaining("90K of 200K"), undefined]);
  });

  test("shows the user an alert that they asked for, once", () => {
    const { log, hook } = claude();
    log.turn(`Alert every 2k tokens. ${prose(2500)}`).save();
    expect([hook("Stop"), hook("Stop")]).toEqual([
      { systemMessage: expect.stringContaining("2,000 tokens") },
      undefined,
    ]);
  });

  test("shows such an alert in the middle of a step", () => {
    const { log, hook } = claude();
    log.prompt("Build it, and let me know every 2k tokens").todos({ Schema: "in_progress" });
    const afterRead = (tokens) => log.read("a.ts", prose(tokens)).save() && hook("PostToolUse")?.systemMessage;
    expect([2500, 100, 2000].map(afterRead)).toEqual([
      expect.stringContaining("2,000 tokens"),
      undefined,
      expect.stringContaining("4,000 tokens"),
    ]);
  });

  test("asks before a secret is dispatched, and neither repeats nor stores it", () => {
    const { home, hook } = claude();
    hook("UserPromptSubmit", { prompt: "a private prompt" });
    const answer = hook("PreToolUse", { tool_name: "Agent", tool_input: { prompt: `Use ${TOKEN}` } });
    expect(answer).toEqual({
      hookSpecificOutput: {
        hookEventName: "PreToolUse",
        permissionDecision: "ask",
        permissionDecisionReason: expect.stringContaining("API key"),
      },
    });
    expect(JSON.stringify(answer) + home.stored()).not.toMatch(new RegExp(`${TOKEN}|private prompt`));
  });

  test("records the window once, and never a subagent's", async () => {
    const { home, hook } = claude();
    const window = (context_window_size) => ({ context_window: { context_window_size } });
    for (const rest of [window(1_000_000), window(1_000_000), { ...window(200_000), agent_id: "a" }])
      hook("PostToolUse", rest);
    expect((await home.look()).context).toMatchObject({ window: 1_000_000, windowSource: "reported by the agent" });
    expect(home.read("leeway/observed/claude-code/session-1.jsonl").match(/"kind":"window"/g)).toHaveLength(1);
  });

  test("judges a long log that it has not seen from its head and tail", () => {
    const { log, told } = claude();
    for (let turn = 0; turn < 100; turn++) log.prompt("More").read("a.ts", prose(10_000));
    log.reply("Done.", { context: 140_000 }).save();
    expect(told("PostToolUse")).toContain("140K of 200K");
  });
});

test.each([
  [["hook"], ""],
  [["hook"], "{not json"],
  [["hook"], "[]"],
  [["hook"], '{"hook_event_name": "Stop", "session_id": 5}'],
  [["hook", "--wat", "x"], "{}"],
  [["statusline", "extra"], "null"],
])("%j on %j exits with 0, says nothing and writes nothing", (args, input) => {
  const home = new Home();
  expect(home.run(args, input)).toMatchObject({ status: 0, stdout: "", stderr: "" });
  expect(existsSync(home.leeway)).toBe(false);
});

test("Codex is told from its payload, and a secret is held back once, since Codex cannot ask", () => {
  const home = new Home();
  const transcript_path = new CodexLog(home).prompt("Fix").reply("Done.", 190_000, 0, 50).save();
  const payload = { session_id: "0190-thread", turn_id: "t", transcript_path, cwd: home.project };
  expect(answerTo(home, { ...payload, hook_event_name: "PostToolUse" }).hookSpecificOutput.additionalContext).toContain(
    "72% of the context",
  );
  const spawn = () =>
    answerTo(home, {
      ...payload,
      hook_event_name: "PreToolUse",
      tool_name: "spawn_agent",
      tool_input: { message: TOKEN },
    });
  expect([spawn().hookSpecificOutput.permissionDecision, spawn()]).toEqual(["deny", undefined]);
});

test("Cursor's usage is recorded once, even through Claude Code's hook too, and with no e-mail address", async () => {
  const home = new Home();
  const [path, records] = SAMPLES.cursor(home);
  home.write(path, jsonLines(records));
  const counts = { input_tokens: 1000, cache_read_tokens: 600, cache_write_tokens: 100, output_tokens: 50 };
  const payload = {
    conversation_id: "chat",
    session_id: "chat",
    generation_id: "g",
    user_email: "ada@example.org",
    workspace_roots: [home.project],
    transcript_path: null,
    model: "gpt-5",
    ...counts,
  };
  for (const hook_event_name of ["afterAgentResponse", "stop", "Stop"])
    expect(answerTo(home, { ...payload, hook_event_name })).toBeUndefined();
  expect((await home.usage("agent")).rows).toMatchObject([{ key: "cursor", usage: usage(300, 600, 100, 50) }]);
  expect(await home.look()).toMatchObject({ usage: usage(300, 600, 100, 50), context: { basis: "signals" } });
  expect(home.stored()).not.toContain("example.org");
});

test("the status line prints the figures, and its subscription limits reach the agent's other sessions", async () => {
  const { home, payload } = claude(140_000);
  const resets_at = Math.round(Date.now() / 1000) + 3600;
  const rate_limits = { five_hour: { used_percentage: 41, resets_at }, seven_day: { used_percentage: 12, resets_at } };
  expect(home.run(["statusline"], { ...payload, rate_limits }).stdout).toMatch(
    /^Finish up here · 70% context · 41% of 5 h · ≈\d+–\d+ prompts left · cache until \d\d:\d\d\n$/,
  );
  expect((await home.look(new ClaudeLog(home, "other").turn("Hello there").save())).budget).toMatchObject({
    daily: { percent: 41 },
    weekly: { percent: 12 },
  });
});

test("a gap of 500 ms between updates is a stall, and a shorter one is not", () => {
  const meter = new StreamMeter();
  for (const time of [1000, 1499, 1999, 2100]) meter.update(time, 40);
  expect(meter.timing()).toEqual({ outputTokens: 40, streamMs: 1100, stallMs: 500, updates: 4 });
});

test("pi's extension records a stream's timings and the window, and none of its words", async () => {
  const home = new Home();
  const [path, records] = SAMPLES.pi(home);
  home.write(path, jsonLines(records));
  home.run(["connect", "pi"]);
  const handlers = {};
  (await import(join(home.path, ".pi/agent/extensions/leeway.js"))).default({
    on: (event, handler) => Object.assign(handlers, { [event]: handler }),
  });
  const context = { sessionManager: { getSessionId: () => "p" }, getContextUsage: () => ({ contextWindow: 64_000 }) };
  const message = {
    role: "assistant",
    timestamp: 1,
    content: "private words",
    usage: { output: 7 },
    stopReason: "aborted",
  };
  handlers.message_update({ message, assistantMessageEvent: { delta: "private words" } }, context);
  handlers.message_end({ message }, context);
  const { throughput, context: gauge } = await home.look();
  expect([throughput.rejected.at(-1), gauge.window]).toMatchObject([
    { outputTokens: 7, rejected: "aborted or failed" },
    64_000,
  ]);
  expect(home.stored()).not.toContain("private words");
});
