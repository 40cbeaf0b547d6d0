// A figure that may be wrong is marked, and one that is right is not.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { ClaudeLog } from "../support/claude";
import { CodexLog } from "../support/codex";
import { openHistory } from "../support/history";
import { Home, jsonLines } from "../support/home";

const DAY = 86_400_000;
const START = Date.parse("2026-12-01T10:00:00Z");

const marksOf = ({ totals, usage = totals, costLowerBound, costEstimated }) =>
  [usage.lowerBound && "≥tokens", costLowerBound && "≥cost", costEstimated && "≈cost"].filter(Boolean).join(" ");

const marksByRow = async (home, by) =>
  Object.fromEntries((await home.usage(by)).rows.map((row) => [row.key, marksOf(row)]));

const claude = (home = new Home(), id = undefined) => Object.assign(new ClaudeLog(home, id), { time: START });

/** `extra` is what Claude Code counted beyond one answer of the log. */
function leave(log, extra, rest = {}) {
  const used = { inputTokens: 10 + extra, cacheReadInputTokens: 19_990, cacheCreationInputTokens: 100 };
  const modelUsage = { [log.model]: { ...used, outputTokens: 80, costUSD: 0.5 } };
  log.records.push({ type: "cost-state", sessionId: log.id, modelUsage, ...rest });
  return log;
}

function title(log) {
  log.records.push({ type: "ai-title", aiTitle: "Cart total", sessionId: log.id });
  return log;
}

function fork(log, entrypoint) {
  log.common = { entrypoint };
  return leave(log.prompt("Earlier").reply("Done.", { requestSessionId: "parent" }).turn("Fix it"), 900);
}

/** The session's report must agree with the history about its tokens. */
async function expectMarks(log, marks) {
  log.save();
  expect(marksOf(await log.home.usage())).toBe(marks);
  expect(Boolean((await log.home.look(log.path)).usage.lowerBound)).toBe(marks.includes("≥tokens"));
}

test.each([
  ["nothing unlogged", "", (log) => log.turn("Fix it")],
  ["a title before the first answer", "≥tokens ≥cost", (log) => title(log.prompt("Fix it")).reply("Done.")],
  ["a title after the last answer", "≥tokens ≥cost", (log) => title(log.turn("Fix it"))],
  ["a web search", "≥tokens ≥cost", (log) => log.prompt("Look").call("WebSearch", { query: "vat" })],
  ["an old release's compaction", "≥tokens ≥cost", (log) => log.turn("Fix it").compact()],
  ["a new release's compaction", "", (log) => log.prompt("Fix it").reply("Done.", { requestRef: "r" }).compact()],
  ["a total that equals the log", "", (log) => leave(log.turn("Fix it"), 0)],
  ["a total above the log", "≥tokens", (log) => leave(log.turn("Fix it"), 900)],
  ["a title that the total covers", "≥tokens", (log) => leave(title(log.turn("Fix it")), 900)],
  ["a guessed total", "≥tokens ≥cost", (log) => leave(log.turn("Fix it"), 900, { hasUnknownModelCost: true })],
  ["a guessed total that equals the log", "", (log) => leave(log.turn("Fix it"), 0, { hasUnknownModelCost: true })],
  ["a total that missed a run", "≥tokens ≥cost", (log) => leave(log.turn("Fix it").turn("Go on"), 900)],
  ["a fork in the terminal", "≥tokens ≥cost", (log) => fork(log, "cli")],
  ["a fork in a script", "", (log) => fork(log, "sdk-cli")],
])("Claude Code with %s is marked '%s'", (_, marks, play) => expectMarks(play(claude()), marks));

test("a title marks only the day on which it was made", async () => {
  const log = title(claude().turn("Fix it"));
  log.time += DAY;
  title(log.turn("Go on")).save();
  expect(await marksByRow(log.home, "day")).toEqual({ "2026-12-01": "≥tokens ≥cost", "2026-12-02": "" });
});

test("a free model's cost is exact though its tokens are not", () =>
  expectMarks(title(Object.assign(claude(), { model: "ollama/qwen3" }).turn("Fix it")), "≥tokens"));

test("an own price has no rate for searches", async () => {
  const log = claude().reply("Done.", { usage: { server_tool_use: { web_search_requests: 2 } } });
  log.home.settings({ prices: [{ model: log.model, input: 1, output: 2 }] });
  await expectMarks(log, "≥cost");
});

const record = (log) =>
  log.add("token_usage_record", { response_id: "r", usage: { input_tokens: 9, output_tokens: 1 } });

test.each([
  ["a script's run", "", "codex_exec", record],
  ["the terminal's title", "≥tokens ≥cost", "codex-tui", record],
  ["an old terminal", "", "codex-tui", (log) => log],
  ["an interruption", "≥tokens ≥cost", "codex_exec", (log) => log.add("event_msg", { type: "turn_aborted" })],
  ["an uncounted compaction", "≥tokens ≥cost", "codex_exec", (log) => log.add("compacted", { message: "" })],
  ["a counted compaction", "", "codex_exec", (log) => record(log).add("compacted", { message: "" })],
])("Codex with %s is marked '%s'", (_, marks, originator, play) =>
  expectMarks(play(new CodexLog(new Home(), "t", { originator }).prompt("Fix it").reply("Done.", 900, 0, 50)), marks),
);

test.each([
  ["cut off midway", [{ type: "text", text: "The ca" }], "≥tokens ≥cost"],
  ["refused at once", [], ""],
])("a response of pi's that was %s", async (_, content, marks) => {
  const home = new Home();
  const timestamp = new Date(START).toISOString();
  const answer = (id, rest) => ({
    type: "message",
    id,
    timestamp,
    message: { role: "assistant", model: "claude-opus-5", provider: "anthropic", content: [], ...rest },
  });
  const records = [
    { type: "session", version: 3, id: "s", cwd: home.project, timestamp },
    answer("a", { usage: { input: 900, output: 50 } }),
    answer("b", { usage: { input: 0, output: 0 }, stopReason: "aborted", content }),
  ];
  home.write(".pi/agent/sessions/--shop--/2026-12-01_s.jsonl", jsonLines(records));
  expect(marksOf(await home.usage())).toBe(marks);
});

function writeVersion1(home, agent, model, cost = null) {
  const group = { agent, session: "s", project: "/p", model, rows: [["r", START, 1e6, 0, 0, 0, 0, 2, 0, cost]] };
  return home.write("leeway/ledger/1.jsonl", jsonLines([{ format: "leeway-ledger", version: 1, groups: 1 }, group]));
}

describe("history from 0.1.0", () => {
  test.each([
    ["claude-code", "claude-opus-4-6", null, "≥cost"],
    ["claude-code", "claude-sonnet-4-20250514", null, ""],
    ["codex", "gpt-5.5", null, "≈cost"],
    ["gemini", "gemini-2.5-pro", null, "≥tokens ≥cost"],
    ["pi", "claude-opus-4-6", 5, ""],
  ])("of %s on %s, with its own cost %s, is marked '%s'", async (agent, model, cost, marks) => {
    const home = new Home();
    const old = writeVersion1(home, agent, model, cost);
    expect(marksOf(await home.usage())).toBe(marks);
    for (const path of [old, join(home.leeway, "cache")]) rmSync(path, { recursive: true });
    expect(marksOf(await home.usage())).toBe(marks);
  });

  test("is marked in the table, the CSV and the History tab", async () => {
    const home = new Home();
    writeVersion1(home, "codex", "gpt-5.2");
    expect(home.run(["usage"]).stdout).toMatch(/ 1,000,000 .* ≈\$1\.75\n[^≥]*\n≈ on a price/);
    expect(home.run(["usage", "--csv"]).stdout).toMatch(/costLowerBound,costEstimated\n.*,false,true\n/);
    const { rows, notes } = await (await openHistory(home)).show({ period: "all" });
    expect([rows[0].figures, notes.at(-1)]).toEqual([["≈$1.75", "1M"], expect.stringContaining("≈ on a price")]);
  });
});

describe("what cannot be read", () => {
  test.each([
    ["damaged", '{"usage":{"input_tokens":\n'],
    ["too long", `{"usage":{"input_tokens":1},"text":"${"a".repeat(65 * 2 ** 20)}"}\n`],
  ])("a line that is %s marks its own session, on every later run too", async (_, line) => {
    const log = claude(new Home(), "broken").turn("Fix it");
    const { home } = log;
    claude(home, "whole").turn("Fix it").save();
    log.save();
    home.append(log.path, line);
    for (const _ of ["first", "again"])
      expect(await marksByRow(home, "session")).toEqual({ broken: "≥tokens ≥cost", whole: "" });
    expect((await home.look(log.path)).usage.lowerBound).toBe(true);
  });

  test.each([
    ["a document", ".gemini/tmp/shop/chats/session-1.json", (home, path) => home.write(path, "{")],
    ["a database", ".local/share/opencode/opencode.db", (home, path) => home.write(path, "no database")],
    ["OpenCode's old files", ".local/share/opencode/storage/session/p/s.json", (home, path) => home.write(path, {})],
  ])("%s marks every earlier day, but no other agent, until it is gone", async (_, path, spoil) => {
    const log = claude().turn("Fix it");
    const { home } = log;
    log.save();
    spoil(home, path);
    expect(await marksByRow(home, "day")).toMatchObject({ "2026-12-01": "≥tokens ≥cost" });
    expect(await marksByRow(home, "agent")).toMatchObject({ "claude-code": "" });
    rmSync(join(home.path, path));
    expect(await marksByRow(home, "day")).toEqual({ "2026-12-01": "" });
  });

  test("a damaged part of the ledger marks what came before it", async () => {
    const log = claude().turn("Fix it");
    log.save();
    log.home.write("leeway/ledger/v2/1.jsonl", "damaged\n");
    expect(await marksByRow(log.home, "session")).toMatchObject({ "session-1": "≥tokens ≥cost" });
  });

  test("a lost session marks its agent's models, but no other session", async () => {
    const home = new Home();
    const request = { ts: START, say: "api_req_started", modelInfo: { modelId: "m" }, text: '{"tokensIn":9,"cost":1}' };
    home.write(".cline/data/tasks/whole/ui_messages.json", [request]);
    home.write(".cline/data/tasks/lost/ui_messages.json", "[{");
    expect(await marksByRow(home, "model")).toMatchObject({ m: "≥tokens ≥cost" });
    expect(await marksByRow(home, "session")).toMatchObject({ whole: "" });
  });
});

test("a summary of which only the cost is logged adds that cost, and marks the tokens", async () => {
  const home = new Home();
  home.write(".cline/data/tasks/t/ui_messages.json", [
    { ts: START, say: "api_req_started", text: '{"tokensIn":9,"cost":1}' },
    { ts: START + 1, say: "condense_context", contextCondense: { cost: 0.25 } },
  ]);
  expect(await home.usage()).toMatchObject({ cost: 1.25, responses: 1, totals: { lowerBound: true } });
});
