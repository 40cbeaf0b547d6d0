import * as fc from "fast-check";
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

test("two sessions with equal outputs under one id both count, if their prompts differ", async () => {
  const home = new Home();
  const first = new GatewayLog(home, "first").answer(RANDOM, 1000, 50);
  const second = new GatewayLog(home, "second").answer(RANDOM, 2000, 50, { ms: 9000 });
  expect(await spend(first, second)).toEqual([2, 100]);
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

function subagentOf({ home, id, folder, time }, agentId) {
  const path = `${folder}/${id}/subagents/agent-${agentId}.jsonl`;
  return Object.assign(new GatewayLog(home, id), { path, time: time + 100, common: { isSidechain: true, agentId } });
}

test("under one random id, every response of every session and subagent counts once, and no fork's copy", async () => {
  const turn = fc.record({ output: fc.constantFrom(1, 50), stop: fc.constantFrom("end_turn", null) });
  const file = fc.record({ turns: fc.array(turn, { minLength: 1, maxLength: 3 }), isSubagent: fc.boolean() });
  await fc.assert(
    fc.asyncProperty(fc.array(file, { minLength: 2, maxLength: 4 }), async (files) => {
      const home = new Home();
      let [session, served] = [undefined, [0, 0]];
      for (const [number, { turns, isSubagent }] of files.entries()) {
        const log = isSubagent && session ? subagentOf(session, `a${number}`) : new GatewayLog(home, `s${number}`);
        log.time += 10_000 * number;
        for (const [index, { output, stop }] of turns.entries()) {
          log.answer(RANDOM, 1000 * (index + 1), output, { stop });
          served = [served[0] + 1, served[1] + output];
        }
        const fork = new GatewayLog(home, `fork${number}`);
        if (!log.common.agentId) {
          session = log;
          fork.records = log.records.map((record) => ({ ...record, sessionId: fork.id }));
        }
        expect(await spend(log, fork)).toEqual(served);
      }
    }),
    { numRuns: 25 },
  );
});

test("a ledger whose rows have no origin opens whole, and gains the response that it had merged", async () => {
  const home = new Home();
  const first = new GatewayLog(home, "first").answer(RANDOM, 1000, 50);
  const second = new GatewayLog(home, "second").answer(RANDOM, 1000, 50, { ms: 9000 });
  const block = ({ id, path, cwd, model, time }, key) => ({
    ...{ agent: "claude-code", source: `${home.path}/${path}`, reader: 2, session: id, project: cwd, model },
    ...{ seen: { changedAt: 1, bytes: 0, tailHash: 0 }, conversation: "main" },
    ...{ branch: "", provider: "", tier: "", region: "" },
    rows: [[key, time, 1000, 0, 0, 50, 0, 0, 1000, 2, false, null, 0, null, null]],
  });
  const blocks = [block(first, RANDOM), block(second, RANDOM), block(new GatewayLog(home, "gone"), "other")];
  home.write("leeway/ledger/v2/old.jsonl", jsonLines([{ format: "leeway-ledger", version: 2, blocks: 3 }, ...blocks]));
  expect(await home.usage()).toMatchObject({ responses: 2, problems: [] });
  expect(await spend(first, second)).toEqual([3, 150]);
});
