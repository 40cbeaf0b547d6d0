// A scan's threads each write their own part of the ledger.
import { globSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { Tally } from "../../src/core/usage/tally";
import { contribute } from "../../src/engine/ledger/contribution";
import { Ledger } from "../../src/engine/ledger/ledger";
import { Store } from "../../src/engine/platform/store";
import { ClaudeLog } from "../support/claude";
import { Home, jsonLines, usage } from "../support/home";

const appraise = ({ output }) => ({ dollars: output / 100, lacksTokens: output === 2, isCostLow: output % 2 === 0 });
const seen = { changedAt: 1, bytes: 1, tailHash: 1 };

const source = fc.record({
  session: fc.constantFrom("a", "b", "c"),
  isByHelper: fc.boolean(),
  rows: fc.uniqueArray(
    fc.record({
      key: fc.constantFrom("k1", "k2", "k3", "k4", "total"),
      time: fc.constantFrom(1e6, 2e6),
      output: fc.integer({ min: 1, max: 3 }),
      state: fc.constantFrom(null, null, "replaced"),
      sumsSince: fc.constantFrom(null, null, null, 1),
    }),
    { selector: ({ key }) => key, minLength: 1 },
  ),
});

function entriesOf({ session, rows }, name) {
  const heading = { agent: "pi", source: name, reader: 1, seen, session, model: "m" };
  const unknown = { project: "", branch: "", provider: "", tier: "", region: "" };
  const counts = { input: 1, cacheRead: 0, cacheWrite: 0, longCacheWrite: 0, searches: 0, context: 1, rank: 2 };
  return rows.map((row) => ({
    heading: { ...heading, ...unknown, conversation: row.key === "total" ? "total" : "main" },
    ...{ ...counts, lowerBound: false, reportedCost: null, edition: 0, origin: 0 },
    ...row,
  }));
}

function tallyOf(sources, usesHelper) {
  const store = new Store(new Home().leeway);
  const tally = new Tally([], [], appraise);
  const ledger = new Ledger(store, tally, []);
  for (const [index, each] of sources.entries()) {
    const entries = entriesOf(each, `file-${index}`);
    if (usesHelper && each.isByHelper) ledger.adopt(contribute(store, appraise, entries));
    else ledger.record([{ ...entries[0].heading, isComplete: true, entries }]);
  }
  ledger.applySums();
  const buckets = tally.accounts().flatMap(({ session, buckets }) => buckets.map((each) => ({ session, ...each })));
  return [buckets.map((each) => JSON.stringify(each)).sort(), tally.totals()];
}

test("copies of a response count the same, whichever thread wrote each", async () => {
  const property = fc.property(fc.array(source, { minLength: 2, maxLength: 5 }), (sources) => {
    expect(tallyOf(sources, true)).toEqual(tallyOf(sources, false));
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

/** Enough files for a second thread. Every session has a copy, far from it in the listing. */
function copiedHistory() {
  const home = new Home();
  for (let index = 0; index < 400; index++) {
    const log = new ClaudeLog(home, `s${index}`);
    for (let turn = 0; turn < 20; turn++) log.turn("Fix the cart", 1110);
    home.write(
      `${log.folder}/z${index}.jsonl`,
      jsonLines(log.records.map((each) => ({ ...each, sessionId: `z${index}` }))),
    );
    log.save();
  }
  return home;
}
const EXPECTED = { responses: 8000, totals: usage(80_000, 8_000_000, 800_000, 640_000) };

test("a large history counts once, at a first scan, at a second, and from the ledger alone", () => {
  const home = copiedHistory();
  const cache = join(home.leeway, "cache");
  for (const lost of [[], [cache], [cache, join(home.path, ".claude")]]) {
    for (const path of lost) rmSync(path, { recursive: true });
    expect(home.json(["usage"])).toMatchObject(EXPECTED);
  }
});

test("a mark on a cost is kept where the helper saw no response beside it", () => {
  const [response] = entriesOf({ session: "a", rows: [{ key: "k", time: 1e6, state: null, sumsSince: null }] }, "file");
  const search = { ...response, heading: { ...response.heading, conversation: "remainder" }, input: 0, output: 0 };
  expect(contribute(new Store(new Home().leeway), appraise, [search]).accounts).toMatchObject([
    { buckets: [{ lowCosts: 1 }] },
  ]);
});

test("a large history that is rewritten with lower counts is corrected", () => {
  const home = copiedHistory();
  home.json(["usage"]);
  for (const path of globSync(join(home.path, ".claude/**/*.jsonl")))
    writeFileSync(path, readFileSync(path, "utf8").replaceAll('"output_tokens":80', '"output_tokens":8'));
  expect(home.json(["usage"]).totals).toEqual(usage(80_000, 8_000_000, 800_000, 64_000));
});

test("a large history is counted where the ledger cannot be written", () => {
  const home = copiedHistory();
  home.write("leeway/ledger", "not a folder");
  const { stdout, stderr } = home.run(["usage", "--json"]);
  expect([JSON.parse(stdout), stderr]).toMatchObject([EXPECTED, expect.stringContaining("not saved")]);
});
