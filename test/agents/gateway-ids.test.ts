import { expect, test } from "vitest";
import { ClaudeLog } from "../support/claude";
import { Home, jsonLines } from "../support/home";

const [PLAIN, RANDOM] = ["msg_gateway", "chatcmpl-7f3a9c1e5b2d4086"];

class GatewayLog extends ClaudeLog {
  add(record, afterMs) {
    super.add({ parentUuid: this.last ?? null, ...record }, afterMs);
    this.last = this.records.at(-1).uuid;
    return this;
  }

  answer(id, input_tokens, output, rest = {}) {
    const usage = { input_tokens, cache_read_input_tokens: 0, cache_creation_input_tokens: 0 };
    return this.prompt("Go on").reply("Done.", { id, usage, output, requestId: this.nextId("request"), ...rest });
  }
}

async function spend(...logs) {
  for (const log of logs) log.save();
  const { responses, totals } = await logs[0].home.usage();
  return [responses, totals.output];
}

test.each([PLAIN, RANDOM])("two sessions with equal prompts under %s both count, and a fork does not", async (id) => {
  const home = new Home();
  const first = new GatewayLog(home, "first").answer(id, 1000, 50);
  const second = new GatewayLog(home, "second").answer(id, 1000, 100, { ms: 9000 });
  const fork = new GatewayLog(home, "fork");
  const timestamp = new Date().toISOString();
  fork.records = first.records.map((record) => ({ ...record, sessionId: "fork", requestId: undefined, timestamp }));
  expect(await spend(first, second)).toEqual([2, 150]);
  expect(await spend(fork)).toEqual([2, 150]);
});

test.each([
  [PLAIN, {}],
  [PLAIN, { requestId: "same" }],
  [RANDOM, {}],
])("turns with no input count under %s, with %o", async (id, rest) => {
  const log = new GatewayLog(new Home());
  for (const output of [100, 200, 300]) log.answer(id, 0, output, rest);
  expect(await spend(log)).toEqual([3, 600]);
});

test.each([
  [PLAIN, {}],
  [PLAIN, { requestId: undefined }],
  [RANDOM, {}],
  [RANDOM, { requestId: undefined }],
])("an interrupted response under %s is not the next turn's, with %o", async (id, rest) => {
  const log = new GatewayLog(new Home()).answer(id, 1000, 1, { ...rest, stop: null }).answer(id, 5000, 200, rest);
  expect(await spend(log)).toEqual([2, 201]);
});

test("a ledger that had an interrupted response and the next as one counts each once", async () => {
  const log = new GatewayLog(new Home()).answer(RANDOM, 1000, 1, { stop: null }).answer(RANDOM, 5000, 200);
  const rows = [[RANDOM, log.time, 5000, 0, 0, 200, 0, 2, 0, null]];
  const group = { agent: "claude-code", session: log.id, project: log.cwd, model: log.model, rows };
  log.home.write("leeway/ledger/old.jsonl", jsonLines([{ format: "leeway-ledger", version: 1, groups: 1 }, group]));
  expect(await spend(log)).toEqual([2, 201]);
});

test("a replay of a random id under a new request id counts once", async () => {
  expect(await spend(new GatewayLog(new Home()).answer(RANDOM, 1000, 50).answer(RANDOM, 1000, 50))).toEqual([1, 50]);
});
