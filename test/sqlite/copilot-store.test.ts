import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { expect, onTestFinished, test } from "vitest";
import { CopilotLog } from "../support/copilot";
import { Home, jsonLines, usage } from "../support/home";

function start() {
  const log = new CopilotLog(new Home()).prompt().save();
  const store = new DatabaseSync(join(log.home.path, ".copilot/session-store.db"));
  onTestFinished(() => store.close());
  store.exec(`CREATE TABLE assistant_usage_events
    (id INTEGER PRIMARY KEY, session_id, model, input_tokens, output_tokens, cache_read_tokens, created_at)`);
  /** The row of the log's latest event. */
  const row = (input, output) =>
    store
      .prepare("INSERT INTO assistant_usage_events VALUES (NULL, ?, ?, ?, ?, 100, ?)")
      .run(log.id, log.model, input, output, new Date(log.time - 20).toISOString());
  const call = (input, output, logged = { outputTokens: output }) => log.message(logged) && row(input, output);
  async function spend() {
    log.save();
    const { totals, responses } = await log.home.usage();
    return { totals, responses };
  }
  return { log, row, call, spend };
}

test.each([
  ["with", undefined],
  ["without", {}],
])("the store completes messages %s an output count, and a shutdown adds nothing", async (_, logged) => {
  const { log, call, spend } = start();
  call(1100, 10, logged);
  call(2100, 10, logged);
  const expected = { totals: usage(3000, 200, 0, 20), responses: 2 };
  expect(await spend()).toEqual(expected);
  expect((await log.home.look()).usage).toEqual(expected.totals);
  log.shutdown(2, 3200, 20, 200);
  expect(await spend()).toEqual(expected);
});

test("a call with no row leaves a lower bound, until the shutdown", async () => {
  const { log, call, spend } = start();
  call(1100, 10);
  log.message({ outputTokens: 10 });
  expect((await spend()).totals).toEqual({ ...usage(1000, 100, 0, 20), lowerBound: true });
  log.shutdown(2, 3200, 20, 200);
  expect(await spend()).toEqual({ totals: usage(3000, 200, 0, 20), responses: 2 });
});

test("a call with both a record and a row counts once", async () => {
  const { log, row, spend } = start();
  log.record({ inputTokens: 1100, cacheReadTokens: 100, outputTokens: 10 });
  row(1100, 10);
  log.message();
  expect(await spend()).toEqual({ totals: usage(1000, 100, 0, 10), responses: 1 });
});

test.each(["a-fork", "z-fork"])("%s, whose copies have no rows, adds nothing", async (id) => {
  const { log, call, spend } = start();
  call(1100, 10);
  log.shutdown(1, 1100, 10, 100);
  const fork = new CopilotLog(log.home, {}, id);
  fork.events.push(...log.events.slice(1));
  fork.save();
  expect(await spend()).toEqual({ totals: usage(1000, 100, 0, 10), responses: 1 });
});

test("the context is that of the latest call, and an estimate once a call has no row", async () => {
  const { log, call } = start();
  const context = async () => log.save() && (await log.home.look()).context;
  call(40_000, 500);
  log.prompt();
  expect(await context()).toMatchObject({ tokens: 40_500, basis: "reported" });
  log.message({ outputTokens: 10 });
  expect(await context()).toMatchObject({ basis: "estimated" });
});

test.each([
  ["records", ({ log, row }, inputTokens) => log.record({ inputTokens, outputTokens: 10 }) && row(inputTokens, 10)],
  ["only messages", ({ call }, input) => call(input, 10)],
])("a rewind of a log with %s lowers the gauge, and leaves spend as a lower bound", async (_, call) => {
  const started = start();
  const { log } = started;
  const rewrite = () => log.home.write(".copilot/session-state/first/events.jsonl", jsonLines(log.events));
  call(started, 30_000);
  const kept = log.events.length;
  log.prompt();
  call(started, 110_000);
  rewrite();
  expect((await log.home.look()).context.tokens).toBe(110_010);
  log.events.length = kept;
  rewrite();
  expect((await log.home.look()).context).toMatchObject({ tokens: 30_010, basis: "reported" });
  log.prompt();
  call(started, 35_000);
  rewrite();
  expect(await log.home.usage()).toMatchObject({ responses: 2, totals: { output: 20, lowerBound: true } });
});
