import { describe, expect, test } from "vitest";
import { agentNamed } from "../../src/agents";
import { ClaudeLog } from "../support/claude";
import { CodexLog } from "../support/codex";
import { Home, jsonLines } from "../support/home";

const OPUS = "claude-opus-4-8";
const OLDER_OPUS = "claude-opus-4-6";
const DAY = 86_400_000;

function claude(home, model, version = "2.1.358", id = "session-1") {
  return Object.assign(new ClaudeLog(home, id), { model, common: { version } });
}

const contextIn = async (home, log) => (await home.look(log.save())).context;
const compactByItself = (log) =>
  log.add({
    type: "system",
    subtype: "compact_boundary",
    compactMetadata: { trigger: "auto", preTokens: log.context },
  });

describe("Claude Code", () => {
  const byModel = (model, autoCompactWindow) => ({ modelSettings: { [model]: { autoCompactWindow } } });

  test.each([
    [OPUS, "2.1.339", {}, 400_000, 367_000],
    [`${OPUS}[1m]`, "2.1.358", {}, 400_000, 367_000],
    [OPUS, "2.1.337", {}, 1_000_000, 967_000],
    [OPUS, "2.1.200", {}, 1_000_000, 1_000_000],
    [OPUS, "2.1.284", { env: { CLAUDE_CODE_USE_BEDROCK: "1" } }, 200_000, 167_000],
    [OPUS, "2.1.284", { env: { ANTHROPIC_BASE_URL: "https://gateway.example" } }, 200_000, 167_000],
    [OPUS, "2.1.358", { autoCompactEnabled: false, autoCompactWindow: 200_000 }, 1_000_000, null],
    [OPUS, "2.1.358", { env: { DISABLE_AUTO_COMPACT: 1 } }, 1_000_000, null],
    [OPUS, "2.1.358", { autoCompactWindow: 250_000 }, 250_000, 217_000],
    [OPUS, "2.1.358", { autoCompactWindow: 250_000, ...byModel(OPUS, "auto") }, 400_000, 367_000],
    [
      OPUS,
      "2.1.358",
      { autoCompactWindow: 250_000, env: { CLAUDE_CODE_AUTO_COMPACT_WINDOW: "600k" } },
      600_000,
      567_000,
    ],
    [OPUS, "2.1.358", { env: { CLAUDE_AUTOCOMPACT_PCT_OVERRIDE: "20" } }, 1_000_000, 196_000],
    [OPUS, "2.1.358", { env: { CLAUDE_CODE_MAX_CONTEXT_TOKENS: "128000" } }, 400_000, 367_000],
    ["claude-sonnet-4-5-20250929", "2.1.358", byModel("claude-sonnet-4-5", 150_000), 150_000, 117_000],
    ["claude-sonnet-4-5", "2.1.358", { autoCompactWindow: 500_000 }, 200_000, 167_000],
    ["claude-opus-4-5", "2.1.7", {}, 200_000, 155_000],
    [OLDER_OPUS, "2.1.80", { model: "opus[1m]" }, 1_000_000, 967_000],
    [OLDER_OPUS, "2.1.80", { model: "sonnet[1m]" }, 200_000, 167_000],
    ["glm-4.6", "2.1.358", { env: { CLAUDE_CODE_MAX_CONTEXT_TOKENS: "128000" } }, 128_000, 95_000],
    ["glm-4.6", "2.1.300", {}, 200_000, 167_000],
  ])("%s in %s with %j has %i", async (model, version, settings, window, compactsAt) => {
    const home = new Home();
    home.write(".claude/settings.json", settings);
    expect(await contextIn(home, claude(home, model, version).turn("Fix", 30_000))).toMatchObject({
      window,
      compactsAt,
    });
  });

  test("auto-compaction that is off in the state file counts, until a project turns it on", async () => {
    const home = new Home();
    const log = claude(home, OPUS).turn("Fix", 30_000);
    home.write(".claude.json", { autoCompactEnabled: false });
    expect((await contextIn(home, log)).window).toBe(1_000_000);
    home.write("shop/.claude/settings.local.json", { autoCompactEnabled: true });
    expect((await contextIn(home, log)).window).toBe(400_000);
  });

  test.each([
    ["eu.anthropic.claude-sonnet-4-5-20250929-v1:0[1m]", 1_000_000],
    ["claude-sonnet-4-5@20250929[1m]", 1_000_000],
    ["team-default[1m]", 1_000_000],
    ["claude-opus-4-6[1m]", 200_000],
    ["claude-sonnet-4-5", 200_000],
  ])("asking for %s and getting Sonnet 4.5 gives %i, whatever the settings say now", async (requestedModel, window) => {
    const home = new Home();
    home.write(".claude/settings.json", { model: "sonnet[1m]" });
    const log = claude(home, "claude-sonnet-4-5-20250929").prompt("Fix").reply("Done.", { requestedModel });
    expect(await contextIn(home, log)).toMatchObject({ window, windowSource: "the agent’s default for this model" });
  });
});

describe("where the log does not say which window was chosen", () => {
  function twoSessions(earlierModel = OLDER_OPUS, daysBefore = 1) {
    const home = new Home();
    const earlier = claude(home, earlierModel, "2.1.80", "earlier");
    earlier.time -= daysBefore * DAY;
    const present = claude(home, OLDER_OPUS, "2.1.80", "present").turn("Fix the tax", 150_000);
    return { home, earlier: earlier.turn("Fix the cart", 260_000), present };
  }

  test("a warning says that the window is assumed", async () => {
    const { home, present } = twoSessions();
    expect(await home.look(present.save())).toMatchObject({
      context: { window: 200_000, windowSource: "assumed", largerWindow: 1_000_000 },
      notes: [expect.stringContaining("assumed to be 200K")],
    });
  });

  test.each([
    [OLDER_OPUS, 1, 1_000_000, "inferred from a recent session"],
    [OLDER_OPUS, 30, 200_000, "assumed"],
    ["claude-sonnet-4-6", 1, 200_000, "assumed"],
  ])("a session of %s that held more %i days ago gives %i", async (model, days, window, windowSource) => {
    const { home, earlier, present } = twoSessions(model, days);
    await home.look(earlier.save());
    expect(await contextIn(home, present)).toMatchObject({ window, windowSource });
  });

  test("a check finds such a session by itself, and a later one that compacted", async () => {
    const { home, earlier, present } = twoSessions();
    earlier.save();
    const transcript = present.save();
    expect((await home.api().check({ transcript })).check.context.window).toBe(1_000_000);
    compactByItself(claude(home, OLDER_OPUS, "2.1.80", "later").turn("Fix the total", 165_000)).save();
    await home.usage();
    expect((await home.look(transcript)).context.window).toBe(200_000);
  });

  test("the agent's settings prevail over another session", async () => {
    const { home, earlier, present } = twoSessions();
    await home.look(earlier.save());
    home.write(".claude/settings.json", { env: { CLAUDE_CODE_DISABLE_1M_CONTEXT: "1" } });
    expect((await contextIn(home, present)).window).toBe(200_000);
  });

  test("an automatic compaction lowers the window again, and later use raises it", async () => {
    const { home, earlier: log } = twoSessions();
    log.add({ type: "system", subtype: "compact_boundary", compactMetadata: { trigger: "manual" } });
    expect((await contextIn(home, log.turn("Go on", 165_000))).window).toBe(1_000_000);
    expect((await contextIn(home, compactByItself(log).turn("Go on", 50_000))).window).toBe(200_000);
    expect((await contextIn(home, log.turn("Go on", 210_000))).window).toBe(1_000_000);
  });

  test.each([
    ["2.1.350", 1_000_000],
    ["2.1.333", 400_000],
  ])("a session of release %s that passed the 400K default gives %i", async (version, window) => {
    const home = new Home();
    claude(home, OPUS, version, "earlier").turn("Fix the cart", 600_000).save();
    await home.usage();
    expect((await contextIn(home, claude(home, OPUS).turn("Fix the tax", 300_000))).window).toBe(window);
  });

  test("a damaged record of other sessions is passed over", async () => {
    const { home, present } = twoSessions();
    home.write("leeway/observed/windows.json", [7, { agent: "claude-code", model: OLDER_OPUS, tokens: {} }]);
    expect((await contextIn(home, present)).window).toBe(200_000);
  });
});

test.each([
  ["trusted", 90_000],
  ["untrusted", 200_000],
])("Codex in a %s project compacts at %i", async (trust, compactsAt) => {
  const home = new Home();
  const project = `[projects.${JSON.stringify(home.project)}]\ntrust_level = "${trust}"`;
  home.write(".codex/config.toml", `model_auto_compact_token_limit = 200000\n${project}`);
  home.write("shop/.codex/config.toml", "model_auto_compact_token_limit = 90000");
  home.save(new CodexLog(home).prompt("Fix").reply("Done.", 30_000, 0, 50));
  expect((await home.look()).context.compactsAt).toBe(compactsAt);
});

const MODEL = "gpt-5.6-sol";
const piModels = (contextWindow) => ({ models: [{ id: MODEL, contextWindow }] });

test.each([
  ["openai-codex", {}, 272_000],
  ["azure", {}, 1_050_000],
  ["openai-codex", { "models.json": { providers: { other: piModels(64_000) } } }, 272_000],
  ["other", { "models.json": { providers: { other: piModels(undefined) } } }, 128_000],
  ["openai-codex", { "models-store.json": { openai: piModels(900_000), "openai-codex": piModels(372_000) } }, 372_000],
])("pi on %s with %j has %i", async (provider, files, window) => {
  const home = new Home();
  for (const [name, content] of Object.entries(files)) home.write(`.pi/agent/${name}`, content);
  const timestamp = new Date().toISOString();
  const message = { role: "assistant", provider, model: MODEL, content: [], usage: { input: 9000, totalTokens: 9000 } };
  const records = [
    { type: "session", version: 3, id: "p", timestamp, cwd: home.project },
    { type: "message", id: "a", timestamp, message },
  ];
  expect((await home.look(home.write(".pi/agent/sessions/p/p.jsonl", jsonLines(records)))).context.window).toBe(window);
});

describe("OpenCode", () => {
  const limited = (limit) => ({ models: { [MODEL]: { limit } } });
  const local = (limit, compaction) => ({ provider: { local: limited(limit) }, compaction });
  const WIDE = { context: 100_000, output: 64_000 };

  test.each([
    ["1", { provider: "github-copilot" }, {}, { listed: 264_000 }, 180_000],
    ["1", { provider: "openai", isBilled: true }, {}, { listed: 1_050_000 }, 902_000],
    ["1", { provider: "openai" }, {}, { assumed: 400_000 }, 252_000],
    ["2", { provider: "openai" }, {}, { assumed: 400_000 }, 231_200],
    ["2", { provider: "openai", model: "gpt-6.2-sol" }, {}, { assumed: 628_000 }, 425_000],
    ["1", { provider: "anthropic", model: "claude-sonnet-4-5" }, {}, { listed: 200_000 }, 168_000],
    ["2", { provider: "anthropic", model: "claude-sonnet-4-5" }, {}, { listed: 200_000 }, 170_000],
    ["2", { provider: "reseller", model: "claude-sonnet-4-5" }, {}, { assumed: 200_000 }, undefined],
    ["1", {}, local(WIDE), { configured: 100_000 }, 68_000],
    ["1", {}, local({ ...WIDE, output: 8000 }), { configured: 100_000 }, 92_000],
    ["1", {}, local({ ...WIDE, input: 90_000 }, { reserved: 5000 }), { configured: 100_000 }, 85_000],
    ["1", {}, local(WIDE, { auto: false }), { configured: 100_000 }, undefined],
    ["2", {}, { providers: { local: limited(WIDE) } }, { configured: 100_000 }, 84_000],
    ["2", {}, local(WIDE, { buffer: "30%" }), { configured: 100_000 }, 70_000],
    ["2", {}, { providers: { local: { package: "any" } } }, { assumed: 200_000 }, 170_000],
  ])("%s with %j and %j has %j, and compacts at %s", (version, facts, settings, window, compactsAt) => {
    const home = new Home();
    home.write(".cache/opencode/models.json", {
      openai: limited({ context: 1_050_000, input: 922_000, output: 128_000 }),
      "github-copilot": limited({ context: 264_000, input: 200_000, output: 64_000 }),
    });
    home.write("shop/.git/HEAD", "");
    home.write("shop/.opencode/opencode.json", settings);
    const rules = agentNamed("opencode").windowRules(
      { model: MODEL, provider: "local", version, cwd: `${home.project}/src`, ...facts },
      home.open().machine.homes[0],
    );
    expect(rules).toMatchObject(window);
    expect(rules.compactsAt?.(Object.values(window)[0])).toBe(compactsAt);
  });
});
