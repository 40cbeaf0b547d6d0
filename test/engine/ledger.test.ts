import { once } from "node:events";
import fs, { readdirSync, renameSync, rmSync } from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test, vi } from "vitest";
import { listSegments } from "../../src/engine/ledger/segments";
import { ClaudeLog } from "../support/claude";
import { CodexLog, zstd } from "../support/codex";
import { Home, usage } from "../support/home";
import { canMount, smallDisk } from "../support/small-disk";

function history(sessions, turns) {
  const home = new Home();
  const logs = Array.from({ length: sessions }, (_, index) => new ClaudeLog(home, `s${index}`));
  for (const log of logs) {
    // So that a short session lies within one quarter hour.
    log.time -= log.time % 900_000;
    for (let turn = 0; turn < turns; turn++) log.turn("Fix the cart", 1110);
    log.save();
  }
  return { home, logs };
}

const totalsOf = (responses) => usage(10 * responses, 1000 * responses, 100 * responses, 80 * responses);
const segments = (home) => listSegments(join(home.leeway, "ledger/v2")).map(({ path }) => path);

test("totals outlive a move, an archive, compression, deletion and the loss of the caches", async () => {
  const { home, logs } = history(1, 3);
  const rollout = new CodexLog(home).prompt("Fix").reply("Done.", 1000, 400, 50).save();
  const { totals } = await home.usage();
  const text = home.read(rollout);
  const changes = [
    () => renameSync(join(home.path, logs[0].folder), join(home.path, ".claude/projects/moved")),
    () => renameSync(rollout, home.write(".codex/archived_sessions/rollout-a.jsonl", "")),
    () => home.write(".codex/archived_sessions/rollout-b.jsonl.zst", zstd(text)),
    () => [".claude", ".codex"].map((name) => rmSync(join(home.path, name), { recursive: true })),
    () => rmSync(join(home.leeway, "cache"), { recursive: true }),
  ];
  expect(totals).toEqual(usage(630, 3400, 300, 290));
  for (const change of changes) {
    change();
    expect(await home.usage()).toMatchObject({ totals, problems: [] });
  }
});

test("a compressed rollout of several frames is read whole", async () => {
  const home = new Home();
  const log = new CodexLog(home);
  const frames = [1, 2].map(() => zstd(log.prompt("Fix").reply("Done.", 1000, 0, 50).take()));
  home.write(`${log.path}.zst`, Buffer.concat(frames));
  expect((await home.usage()).responses).toBe(2);
});

test("many small updates are merged, and lose nothing", async () => {
  const { home, logs } = history(1, 0);
  for (let turn = 0; turn < 70; turn++) {
    logs[0].turn("Fix the cart", 1110).save();
    await home.usage();
  }
  rmSync(join(home.path, ".claude"), { recursive: true });
  rmSync(join(home.leeway, "cache"), { recursive: true });
  expect((await home.usage()).totals).toEqual(totalsOf(70));
  expect(segments(home).length).toBeLessThan(35);
});

test("four processes at once, some killed on the way, lose and double nothing", async () => {
  const { home, logs } = history(320, 30);
  for (let round = 0; round < 8; round++) {
    const processes = [1, 2, 3, 4].map(() => home.start(["usage"]));
    const ended = processes.map((each) => once(each, "exit"));
    logs[round].turn("More", 1110).save();
    await sleep(60 + round * 70);
    processes[0].kill("SIGKILL");
    expect((await Promise.all(ended)).slice(1).map(([code]) => code)).toEqual([0, 0, 0]);
  }
  expect(home.json(["usage"]).totals).toEqual(totalsOf(9608));
  rmSync(join(home.path, ".claude"), { recursive: true });
  rmSync(join(home.leeway, "cache"), { recursive: true });
  expect(await home.usage()).toMatchObject({ totals: totalsOf(9608), problems: [] });
});

describe.skipIf(!canMount)("on a real disk", () => {
  const usageOn = (disk) => {
    const { stdout, stderr } = disk.run(["usage", "--json"]);
    return { totals: JSON.parse(stdout).totals, stderr };
  };

  test.each([
    ["fill", "the disk is full"],
    ["makeReadOnly", "the disk is read-only"],
  ])("after %s, the totals are right and the cause is named", async (spoil, cause) => {
    const { home, logs } = history(1, 1);
    const disk = await smallDisk(home, home.leeway);
    usageOn(disk);
    logs[0].turn("More", 1110).save();
    disk[spoil]();
    expect(usageOn(disk)).toEqual({ totals: totalsOf(2), stderr: expect.stringContaining(cause) });
  });

  test("a merge that runs out of room loses nothing, and leaves nothing behind", async () => {
    const { home } = history(0, 0);
    const disk = await smallDisk(home, home.leeway, "4m");
    for (let session = 0; session < 33; session++) {
      const log = new ClaudeLog(home, `s${session}`);
      for (let turn = 0; turn < 100; turn++) log.turn("Fix", 1110);
      const path = log.save();
      if (session === 32) disk.fill(64 * 1024);
      usageOn(disk);
      rmSync(path);
    }
    disk.free();
    expect(readdirSync(join(disk.path, "ledger/v2"))).toHaveLength(33);
    rmSync(join(disk.path, "cache"), { recursive: true });
    expect(usageOn(disk)).toEqual({ totals: totalsOf(3300), stderr: "" });
    expect(readdirSync(join(disk.path, "ledger/v2"))).toHaveLength(1);
  });
});

test.each([
  ["damaged", (text) => text.slice(0, -20)],
  ["newer version", (text) => text.replace('"version":2', '"version":3')],
])("a segment that is %s is named and left as it is", async (cause, spoil) => {
  const { home } = history(2, 2);
  await home.usage();
  const [segment] = segments(home);
  const spoiled = spoil(home.read(segment));
  home.write(segment, spoiled);
  const { totals, problems } = await home.usage();
  expect([totals, home.read(segment)]).toEqual([{ ...totalsOf(4), lowerBound: true }, spoiled]);
  expect(problems.find(({ path }) => path === segment).message).toContain(cause);
});

/** Permissions would not stop root, whom the tests may run as. */
async function whileUnreadable(path, action) {
  const spies = ["openSync", "readFileSync"].map((name) => {
    const real = fs[name];
    return vi.spyOn(fs, name).mockImplementation((opened, ...rest) => {
      if (opened === path) throw Object.assign(new Error("denied"), { code: "EACCES", syscall: "open" });
      return real(opened, ...rest);
    });
  });
  syncBuiltinESMExports();
  try {
    return await action();
  } finally {
    for (const spy of spies) spy.mockRestore();
    syncBuiltinESMExports();
  }
}

test.each([true, false])("a segment that cannot be read counts again once it can (cached: %s)", async (isCached) => {
  const { home, logs } = history(2, 2);
  await home.usage();
  const [path] = segments(home);
  rmSync(join(home.path, logs[0].path));
  logs[1].turn("More", 1110).save();
  if (!isCached) rmSync(join(home.leeway, "cache"), { recursive: true });
  expect(await whileUnreadable(path, () => home.usage())).toMatchObject({
    totals: totalsOf(3),
    problems: [{ path, message: expect.stringContaining("permission is denied") }],
  });
  expect(await home.usage()).toMatchObject({ totals: totalsOf(5), problems: [] });
});

test.each([
  ["an empty object", () => "{}"],
  ["a changed digit", (text) => text.replaceAll(",2000,", ",3000,")],
])("a cached summary with %s is made again", async (_, spoil) => {
  const { home } = history(1, 2);
  await home.usage();
  const path = home.open().machine.store.cachePath("summary");
  expect(spoil(home.read(path))).not.toBe(home.read(path));
  home.write(path, spoil(home.read(path)));
  expect(await home.usage()).toMatchObject({ totals: totalsOf(2), problems: [] });
});

test("one new response reads no old segment", async () => {
  const { home } = history(2, 3);
  await home.usage();
  const [old] = listSegments(join(home.leeway, "ledger/v2"));
  const opened = [];
  const spies = ["openSync", "readFileSync"].map((name) => {
    const real = fs[name];
    return vi.spyOn(fs, name).mockImplementation((path, ...rest) => {
      opened.push(path);
      return real(path, ...rest);
    });
  });
  syncBuiltinESMExports();
  const path = new ClaudeLog(home, "new").turn("Fix", 1110).save();
  const { totals } = await home.usage();
  for (const spy of spies) spy.mockRestore();
  syncBuiltinESMExports();
  expect([totals, opened.includes(path), opened.includes(old.path)]).toEqual([totalsOf(7), true, false]);
});

test("the ledger holds what a price depends on, and whose response each was", async () => {
  const home = new Home();
  const log = new ClaudeLog(home);
  log.common = { gitBranch: "fix-tax" };
  const served = { speed: "fast", inference_geo: "us", server_tool_use: { web_search_requests: 2 } };
  log.reply("Done.", { id: "msg_bdrk_1", context: 5000, usage: served }).delegate({}).save();
  new CodexLog(home, "t", { model_provider: "azure", git: { branch: "main" } })
    .add("event_msg", { type: "thread_settings_applied", thread_settings: { service_tier: "priority" } })
    .prompt("Fix")
    .reply("Done.", 1000, 400, 50)
    .save();
  await home.usage();
  const [{ columns }, ...blocks] = home
    .read(segments(home)[0])
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const stored = blocks.map(({ rows, ...heading }) => ({
    ...heading,
    ...Object.fromEntries(columns.map((column, index) => [column, rows[0][index]])),
  }));
  const expected = [
    { agent: "codex", provider: "azure", tier: "priority", branch: "main", conversation: "main", context: 1000 },
    { provider: "bedrock", tier: "fast", region: "us", searches: 2, branch: "fix-tax", context: 5000, reader: 4 },
    { conversation: "main", tier: "", source: join(home.path, log.path) },
    { conversation: "subagent", session: "session-1" },
  ];
  expect(stored).toEqual(expect.arrayContaining(expected.map((each) => expect.objectContaining(each))));
});

test("the ledger holds no prompt text", async () => {
  const { home } = history(1, 1);
  await home.usage();
  expect(home.read(segments(home)[0])).not.toContain("cart");
});

test.each([
  [
    "America/New_York",
    ["2026-11-01T03:59:00Z", "2026-11-01T04:00:00Z", "2026-11-02T04:59:00Z"],
    { "2026-10-31": 1, "2026-11-01": 2 },
  ],
  ["Europe/Paris", ["2026-03-29T21:59:00Z", "2026-03-29T22:00:00Z"], { "2026-03-29": 1, "2026-03-30": 1 }],
  ["Asia/Kathmandu", ["2026-06-01T18:14:00Z", "2026-06-01T18:15:00Z"], { "2026-06-01": 1, "2026-06-02": 1 }],
])("days are cut in %s", (zone, times, days) => {
  const home = new Home();
  const log = new ClaudeLog(home);
  for (const timestamp of times) log.reply("Done.", { timestamp });
  log.save();
  expect(
    Object.fromEntries(home.json(["usage", "--timezone", zone]).rows.map(({ key, responses }) => [key, responses])),
  ).toEqual(days);
});

test("a known model has its list price, and an unknown one is unpriced", async () => {
  const home = new Home();
  const log = new ClaudeLog(home).turn("Fix", 100_110);
  Object.assign(log, { model: "home-made" }).turn("Fix").save();
  const costs = Object.fromEntries((await home.usage("model")).rows.map(({ key, cost }) => [key, cost]));
  expect(costs).toEqual({
    "claude-sonnet-4-5": expect.closeTo((10 * 3 + 100_000 * 0.3 + 100 * 3.75 + 80 * 15) / 1e6, 6),
    "home-made": null,
  });
});
