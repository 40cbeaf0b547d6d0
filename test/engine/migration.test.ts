import { once } from "node:events";
import { cpSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { text as textOf } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { ClaudeLog } from "../support/claude";
import { Home, jsonLines, usage } from "../support/home";

/** Written by release 0.1.0, with what it reported. Its transcripts are gone. */
const RELEASED = "test/fixtures/ledger-0.1.0";

const oldSegment = (groups) => jsonLines([{ format: "leeway-ledger", version: 1, groups: groups.length }, ...groups]);
const oldRow = (key, output) => [key, 1798761600000, 10, 0, 0, output, 0, 2, 0, null];
const oldGroup = (session, rows, model = "m") => ({ agent: "claude-code", session, project: "/p", model, rows });

function keepOnlyVersion2(home) {
  const old = readdirSync(join(home.leeway, "ledger")).filter((name) => name !== "v2");
  for (const name of [...old.map((each) => `ledger/${each}`), "cache"])
    rmSync(join(home.leeway, name), { recursive: true });
}

test("the ledger of release 0.1.0 is taken over whole, and left as it is", async () => {
  const home = new Home();
  cpSync(`${RELEASED}/ledger`, join(home.leeway, "ledger"), { recursive: true });
  const expectSameReports = async () => {
    for (const [by, rows] of Object.entries(JSON.parse(readFileSync(`${RELEASED}/usage.json`, "utf8"))))
      expect(await home.usage(by)).toMatchObject({ rows, problems: [] });
  };
  await expectSameReports();
  for (const name of readdirSync(`${RELEASED}/ledger`))
    expect(home.read(`leeway/ledger/${name}`)).toBe(readFileSync(`${RELEASED}/ledger/${name}`, "utf8"));
  keepOnlyVersion2(home);
  await expectSameReports();
});

test("a transcript corrects its old rows, also those that the old release writes later", async () => {
  const home = new Home();
  new ClaudeLog(home, "s").reply("A", { id: "a", context: 1110 }).reply("B", { id: "b", context: 1110 }).save();
  home.write("leeway/ledger/1.jsonl", oldSegment([oldGroup("s", [oldRow("a", 900), oldRow("of a lost subagent", 7)])]));
  await home.usage();
  home.write("leeway/ledger/2.jsonl", oldSegment([oldGroup("s", [oldRow("b", 900)]), oldGroup("t", [oldRow("c", 5)])]));
  expect((await home.usage("model")).rows).toMatchObject([
    { key: "claude-sonnet-4-5", usage: usage(20, 2000, 200, 160) },
    { key: "m", usage: usage(20, 0, 0, 12) },
  ]);
});

test("a damaged old segment is named, and the rest of it counts", async () => {
  const home = new Home();
  const text = oldSegment([oldGroup("s", [oldRow("a", 1)]), oldGroup("t", [oldRow("b", 20)])]);
  const path = home.write("leeway/ledger/1.jsonl", text.slice(0, -9));
  for (const _ of ["first", "again"])
    expect(await home.usage()).toMatchObject({
      totals: { output: 1 },
      problems: [{ path, message: expect.stringContaining("damaged") }],
    });
});

test("killed at any moment of the migration or a merge, beside other writers, it loses and doubles nothing", async () => {
  const home = new Home();
  const ROUNDS = Number(process.env.RUNS ?? 12);
  let written = 0;
  for (let round = 0; round < ROUNDS; round++) {
    // Enough segments for every round to merge. The old release merges too, which repeats rows under a new name.
    for (let part = 0; part < 35; part++) {
      const rows = Array.from({ length: 20 }, () => oldRow(`r${written++}`, 1));
      home.write(`leeway/ledger/${round}-${part}.jsonl`, oldSegment([oldGroup(`s${part}`, rows)]));
    }
    const processes = [1, 2, 3].map(() => home.start(["usage"]));
    const complaints = textOf(processes[2].stderr);
    const ended = processes.map((each) => once(each, "exit"));
    await sleep(60 + ((round * 47) % 500));
    processes[0].kill("SIGKILL");
    home.write(`leeway/ledger/merged-${round}.jsonl`, home.read(`leeway/ledger/${round}-0.jsonl`));
    rmSync(join(home.leeway, `ledger/${round}-0.jsonl`));
    await sleep((round * 31) % 200);
    processes[1].kill("SIGKILL");
    expect((await Promise.all(ended))[2][0], await complaints).toBe(0);
    expect(home.json(["usage"]).responses).toBe(written);
  }
  keepOnlyVersion2(home);
  expect(await home.usage()).toMatchObject({ responses: written, totals: { output: written }, problems: [] });
});

test.each([
  ["a wrong value", (text) => text.replace(",20,", ",-20,")],
  ["broken JSON", (text) => text.replace(",20,", ",\0\0,")],
])("a row with %s costs no other row of its block", async (_, spoil) => {
  const home = new Home();
  const text = oldSegment([oldGroup("s", [oldRow("a", 1), oldRow("b", 20), oldRow("c", 300)])]);
  const path = home.write("leeway/ledger/1.jsonl", spoil(text));
  expect(await home.usage()).toMatchObject({
    totals: { output: 301 },
    problems: [{ path, message: expect.stringContaining("damaged") }],
  });
});
