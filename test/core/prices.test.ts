import { rmSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { ClaudeLog } from "../support/claude";
import { CodexLog } from "../support/codex";
import { Home, jsonLines } from "../support/home";

const HOUR = 3_600_000;
const COUNTS = {
  input_tokens: 10_000,
  cache_read_input_tokens: 0,
  cache_creation_input_tokens: 0,
  output_tokens: 1000,
};

function logOn(model, home = new Home(), id = undefined) {
  return Object.assign(new ClaudeLog(home, id), { model, time: Date.parse("2026-12-01T10:00:00Z") });
}

const answer = (log, usage = {}, rest = {}) =>
  log.prompt("Fix the cart").reply("Done.", { usage: { ...COUNTS, ...usage }, ...rest });

/** `used` gives, for each model, how many responses' tokens the total holds, and its dollars. */
function leave(log, used, rest = {}) {
  const totals = Object.entries(used).map(([model, [responses, costUSD]]) => [
    model,
    { inputTokens: 10_000 * responses, outputTokens: 1000 * responses, costUSD },
  ]);
  log.records.push({ type: "cost-state", sessionId: log.id, modelUsage: Object.fromEntries(totals), ...rest });
  return log;
}

function usageAfter(log, by = undefined) {
  log.save();
  return log.home.usage(by);
}

const dollars = (amount) => (amount === null ? null : expect.closeTo(amount, 6));

// At $5 and $25, these counts cost $0.075.
test.each([
  ["claude-opus-5-6", {}, 0.06],
  ["claude-sonnet-5-6-20261201", {}, 0.03],
  ["claude-opus-9", {}, null],
  ["claude-opus-5", { speed: "fast" }, 0.15],
  ["claude-opus-4-6", { speed: "fast" }, 0.45],
  ["anthropic/claude-opus-4.8-fast", {}, 0.15],
  ["claude-opus-5", { service_tier: "priority" }, 0.075],
  ["claude-opus-5", { service_tier: "batch" }, 0.0375],
  ["claude-opus-5", { speed: "ludicrous" }, null],
  ["claude-opus-5", { inference_geo: "us" }, 0.0825],
  ["claude-opus-5", { inference_geo: "not_available" }, 0.075],
  ["claude-opus-5-6", { speed: "fast", inference_geo: "us", server_tool_use: { web_search_requests: 3 } }, 0.162],
  ["global.anthropic.claude-opus-4-6-v1", {}, 0.075],
  ["eu.anthropic.claude-opus-4-5-20251101-v1:0", {}, 0.0825],
  ["arn:aws:bedrock:us-east-1:1:inference-profile/us.anthropic.claude-opus-5-6", {}, 0.066],
  ["us.anthropic.claude-sonnet-4-20250514-v1:0", {}, 0.045],
  ["us-gov.anthropic.claude-opus-5", {}, null],
  ["us.amazon.nova-pro-v1:0", {}, 0.0112],
  ["claude-opus-4-5@20251101", {}, 0.075],
  ["deepseek/deepseek-r1:free", {}, 0],
  ["ollama/gpt-oss-20b", {}, 0],
  ["ollama/glm-9:cloud", {}, null],
])("%s with %j costs %s", async (model, usage, cost) => {
  expect(await usageAfter(answer(logOn(model), usage))).toMatchObject({
    cost: dollars(cost),
    unpricedResponses: cost === null ? 1 : 0,
  });
});

test("Bedrock's region is taken from the request", async () => {
  const log = answer(logOn("claude-opus-5"), {}, { id: "msg_bdrk_1", requestedModel: "jp.anthropic.claude-opus-5" });
  expect((await usageAfter(log)).cost).toEqual(dollars(0.0825));
});

test.each([
  ["gpt-6.3-astra", "openai", "default", 10_000, 0.12],
  ["gpt-6.3-astra", "openai", "default", 300_000, 4.86],
  ["gpt-5.4", "openai", "priority", 10_000, 0.08],
  ["gpt-5.5", "openai", "fast", 10_000, 0.2],
  ["gpt-5.4", "openai", "flex", 10_000, 0.02],
  ["gpt-oss-20b", "lmstudio", "default", 10_000, 0],
])("Codex on %s by %s at tier %s, with %i tokens in, costs %s", async (model, provider, tier, input, cost) => {
  const log = new CodexLog(new Home(), "t", { model_provider: provider })
    .add("event_msg", { type: "thread_settings_applied", thread_settings: { service_tier: tier } })
    .add("turn_context", { model })
    .reply("Done.", input, 0, 1000);
  expect((await usageAfter(log)).cost).toEqual(dollars(cost));
});

test.each([
  ["claude-opus-5", "github-copilot", 0.075],
  ["claude-opus-5", "office", 0.075],
  ["office-large", "office", null],
  ["k2p5", "kimi-coding", null],
  ["openrouter/auto", "openrouter", null],
  ["openrouter/dawn-alpha", "openrouter", 0],
  ["deepseek/deepseek-r1:free", "openrouter", 0],
  ["big-pickle", "opencode", 0],
  ["gpt-5-nano", "opencode", 0],
  ["gpt-oss-120b", "vllm", 0],
  ["qwen3-coder", "ollama", 0],
])("a zero that pi logs for %s by %s is shown as %s", async (model, provider, cost) => {
  const home = new Home();
  const usage = { input: 10_000, output: 1000, cost: { total: 0 } };
  const message = { role: "assistant", model, provider, content: [], usage };
  const timestamp = "2026-12-01T10:00:00Z";
  const records = [
    { type: "session", version: 3, id: "s", cwd: home.project, timestamp },
    { type: "message", id: "a", timestamp, message },
  ];
  home.write(".pi/agent/sessions/--shop--/2026-12-01_s.jsonl", jsonLines(records));
  expect(await home.usage()).toMatchObject({
    responses: 1,
    cost: dollars(cost),
    unpricedResponses: cost === null ? 1 : 0,
  });
});

test.each([
  ["gpt-6.3-astra", 0.12],
  ["gpt-5.3-codex", 0.0315],
  ["gpt-5.4", 0.04],
])("Codex's searches on %s cost a cent each, and opening a page nothing", async (model, tokensCost) => {
  const log = new CodexLog(new Home()).add("turn_context", { model });
  for (const action of [{ type: "search", query: "vat" }, { type: "open_page" }, { type: "search", query: "tax" }])
    log.add("response_item", { type: "web_search_call", status: "completed", action }, 0);
  log.save();
  await log.home.usage();
  expect(await usageAfter(log.reply("Done.", 10_000, 0, 1000))).toMatchObject({
    cost: dollars(tokensCost + 0.02),
    costLowerBound: false,
    responses: 1,
  });
});

describe("Claude Code's running total", () => {
  test("prices a model that no list has, and adds no tokens", async () => {
    const log = leave(answer(logOn("claude-opus-9")), { "claude-opus-9[1m]": [1.5, 0.3] });
    expect(await usageAfter(log)).toMatchObject({
      cost: dollars(0.3),
      responses: 1,
      unpricedResponses: 0,
      totals: { input: 10_000 },
    });
  });

  test("stands in for the earlier one, and what follows it has its list price", async () => {
    const log = leave(answer(logOn("claude-opus-5")), { "claude-opus-5": [1, 0.1] });
    expect((await usageAfter(log)).cost).toEqual(dollars(0.1));
    log.time += 24 * HOUR;
    expect((await usageAfter(answer(log))).cost).toEqual(dollars(0.175));
    const { rows } = await usageAfter(leave(log, { "claude-opus-5": [2, 0.2] }));
    expect(rows.map(({ cost }) => cost)).toEqual([dollars(0.1), dollars(0.1)]);
    rmSync(`${log.home.path}/${log.path}`);
    rmSync(`${log.home.leeway}/cache`, { recursive: true });
    expect((await log.home.usage()).cost).toEqual(dollars(0.2));
  });

  test("covers subagents, and a model that only did errands", async () => {
    const log = answer(logOn("claude-opus-5").delegate({}, "claude-sonnet-9"));
    const sizes = {
      inputTokens: 20_000,
      cacheReadInputTokens: 30_000,
      cacheCreationInputTokens: 500,
      outputTokens: 2000,
    };
    const costs = { "claude-opus-5": 0.2, "claude-sonnet-9": 0.05, "claude-haiku-9": 0.01 };
    const modelUsage = Object.fromEntries(
      Object.entries(costs).map(([model, costUSD]) => [model, { ...sizes, costUSD }]),
    );
    const { rows } = await usageAfter(leave(log, {}, { modelUsage }), "model");
    expect(Object.fromEntries(rows.map(({ key, cost }) => [key, cost]))).toEqual(costs);
  });

  test("is shared out over the days by their list prices", async () => {
    const log = answer(logOn("claude-opus-5"), { input_tokens: 5000, output_tokens: 0 });
    log.time += 24 * HOUR;
    answer(log, { input_tokens: 0, output_tokens: 2000 });
    const { rows } = await usageAfter(leave(log, { "claude-opus-5": [2, 0.3] }));
    expect(rows.map(({ cost }) => cost)).toEqual([dollars(0.1), dollars(0.2)]);
  });

  test("is left aside when it has missed a run of one model", async () => {
    const log = answer(answer(logOn("claude-opus-5")));
    answer(Object.assign(log, { model: "claude-haiku-4-5" }));
    leave(log, { "claude-opus-5": [1, 0.075], "claude-haiku-4-5": [1, 0.015] });
    expect((await usageAfter(log)).cost).toEqual(dollars(0.165));
  });

  test("counts once when it names the model otherwise than the responses do", async () => {
    const log = leave(answer(logOn("claude-opus-5")), { "office-large": [1, 0.1] });
    expect((await usageAfter(log)).cost).toEqual(dollars(0.1));
  });

  test("is left aside when it is a guess", async () => {
    const log = leave(answer(logOn("office-large")), { "office-large": [1, 0.1] }, { hasUnknownModelCost: true });
    expect((await usageAfter(log)).cost).toBeNull();
  });

  test("is left aside when it has missed a run", async () => {
    const log = leave(answer(answer(logOn("claude-opus-5"))), { "claude-opus-5": [1, 0.075] });
    expect((await usageAfter(log)).cost).toEqual(dollars(0.15));
  });

  test("is left aside in a fork, where it holds the parent's too", async () => {
    const parent = answer(logOn("claude-opus-5"));
    const fork = Object.assign(logOn("claude-opus-5", parent.home, "fork"), { time: parent.time });
    fork.records = parent.records.map((record) => ({ ...record, sessionId: "fork", requestSessionId: parent.id }));
    leave(parent, { "claude-opus-5": [1, 0.1] }).save();
    leave(answer(fork), { "claude-opus-5": [2, 0.175] });
    expect((await usageAfter(fork)).cost).toEqual(dollars(0.175));
  });
});

describe("the user's own prices", () => {
  test("reprice history whose transcript is gone, and can be taken back", async () => {
    const log = answer(logOn("office-large"), { cache_read_input_tokens: 10_000 });
    const { home } = log;
    expect((await usageAfter(log)).cost).toBeNull();
    rmSync(`${home.path}/${log.path}`);
    home.settings({ prices: [{ model: "Office-Large", input: 1, output: 10, cacheRead: 0.5 }] });
    expect(await home.usage()).toMatchObject({ cost: dollars(0.025), responses: 1, problems: [] });
    home.settings({});
    expect(await home.usage()).toMatchObject({ cost: null, responses: 1 });
  });

  test("hold for the model that they name, in any letter case, and for no other", async () => {
    const log = answer(logOn("Office/Large"));
    answer(Object.assign(log, { model: "claude-opus-5" }));
    log.home.settings({ prices: [{ model: "office/LARGE", input: 1, output: 2 }] });
    expect((await usageAfter(log)).cost).toEqual(dollars(0.087));
  });

  test("come before the agent's figure and the list, under any id of the model", async () => {
    const log = leave(answer(logOn("claude-opus-4-5-20251101")), { "claude-opus-4-5": [1, 0.1] });
    log.home.settings({ prices: [{ model: "claude-opus-4-5", input: 1, output: 2 }] });
    expect((await usageAfter(log)).cost).toEqual(dollars(0.012));
    const follower = await log.home.latest();
    await follower.refresh();
    expect(follower.session().prices).toMatchObject([{ prices: { input: 1, output: 2 } }]);
  });
});
