import { describe, expect, test } from "vitest";
import { usageByModel } from "../../src/core/session/session";
import { emptySpendLog, recordSpend, spendIn } from "../../src/core/session/spend";
import { applyToThread, emptyThread, usageOf } from "../../src/core/session/thread";
import { ClaudeLog } from "../support/claude";
import { CodexLog } from "../support/codex";
import { Home, jsonLines, usage } from "../support/home";

/** Each record names the one before it, as Claude Code's do. */
class ChainedLog extends ClaudeLog {
  add(record, afterMs) {
    super.add({ parentUuid: this.last ?? null, ...record }, afterMs);
    this.last = this.records.at(-1).uuid;
    return this;
  }

  answer(id, context, output, rest = {}) {
    return this.prompt("Go on").reply("Done.", { id, context, output, ...rest });
  }
}

/** History and the live session must agree. */
async function outputOf(log) {
  log.save();
  const { totals } = await log.home.usage();
  const follower = await log.home.latest();
  await follower.refresh();
  expect(usageByModel(follower.session())).toMatchObject([{ usage: { output: totals.output } }]);
  return totals.output;
}

const RANDOM_ID = "chatcmpl-7f3a9c1e5b2d4086";

describe("a gateway's id", () => {
  test.each([
    ["a word", "proxy", {}],
    ["a random one", RANDOM_ID, {}],
    ["one with a request id", "proxy", { requestId: "same" }],
    ["one on lines that are never final", "proxy", { stop: null }],
  ])("is reused: %s", async (_, id, rest) => {
    const log = new ChainedLog(new Home()).answer(id, 5000, 300, rest);
    expect(await outputOf(log)).toBe(300);
    expect(await outputOf(log.answer(id, 6000, 20, rest).answer(id, 7000, 1, rest))).toBe(321);
  });

  test("is reused for equal counts, and in another session, but a fork's copies count once", async () => {
    const home = new Home();
    const first = new ChainedLog(home, "first").answer("proxy", 5000, 100).answer("proxy", 5000, 100);
    const fork = new ChainedLog(home, "fork");
    fork.records = first.records.map((record) => ({ ...record, sessionId: "fork", requestSessionId: "first" }));
    for (const log of [first, fork, new ChainedLog(home, "other").answer("proxy", 5000, 100)]) log.save();
    expect(await home.usage()).toMatchObject({ responses: 3, totals: { output: 300 } });
  });

  test.each([
    ["repeat its counts", { context: 5000, output: 90 }],
    ["have placeholders", { context: 4000, output: 1, stop: null }],
  ])("is one response's, whose early lines %s", async (_, early) => {
    const log = new ChainedLog(new Home()).prompt("Go on");
    log.call("Read", {}, { id: "proxy", ...early }).result("A file.");
    log.call("Read", {}, { id: "proxy", context: 5000, output: 90 });
    expect(await outputOf(log)).toBe(90);
  });

  test.each(["proxy", RANDOM_ID])("%s counts nothing twice in a ledger that had it as one response", async (id) => {
    const log = new ChainedLog(new Home()).answer(id, 5000, 20).answer(id, 6000, 300);
    const rows = [[id, log.time, 10, 5890, 100, 300, 0, 2, 0, null]];
    const group = { agent: "claude-code", session: log.id, project: log.cwd, model: log.model, rows };
    log.home.write("leeway/ledger/old.jsonl", jsonLines([{ format: "leeway-ledger", version: 1, groups: 1 }, group]));
    expect((await log.home.usage()).totals.output).toBe(300);
    expect(await outputOf(log)).toBe(320);
  });
});

describe("Codex's usage record", () => {
  const record = (log, response_id, usage = log.last) => log.add("token_usage_record", { response_id, usage });

  test("replaces the counter that came before it, even one that was already counted", async () => {
    const log = new CodexLog(new Home()).prompt("Fix the cart").reply("Done.", 9000, 0, 300);
    expect(await outputOf(log)).toBe(300);
    expect(await outputOf(record(log, "a"))).toBe(300);
    expect(await outputOf(record(log.reply("More.", 9500, 0, 20), "b"))).toBe(320);
  });

  test("leaves the counter of an earlier turn alone", async () => {
    const log = new CodexLog(new Home()).prompt("Fix the cart").reply("Done.", 9000, 0, 300).prompt("Again");
    expect(await outputOf(record(log, "a"))).toBe(600);
  });

  test("counts under a reused id, but not when its line is repeated", async () => {
    const log = new CodexLog(new Home()).prompt("Fix the cart");
    for (const output_tokens of [300, 20, 20]) record(log, "proxy", { input_tokens: 9000, output_tokens });
    expect(await outputOf(log)).toBe(320);
  });
});

test.each([
  ["before", [0, 1]],
  ["after", [1, 0]],
])("a live session does not count a replaced response that comes %s its successor", (_, order) => {
  const common = { kind: "response", time: 1, model: "m" };
  const events = [
    { ...common, key: "part", usage: usage(0, 0, 0, 20) },
    { ...common, key: "whole", usage: usage(0, 0, 0, 300), replaces: ["part"] },
  ];
  const [spend, thread] = [emptySpendLog(), emptyThread("")];
  for (const index of order) {
    recordSpend(spend, events[index]);
    applyToThread(thread, events[index]);
  }
  expect([spendIn(spend)[0].usage.output, usageOf(thread).output]).toEqual([300, 300]);
});
