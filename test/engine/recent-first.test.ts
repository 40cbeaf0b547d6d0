import { rmSync, utimesSync } from "node:fs";
import { expect, test } from "vitest";
import { DAY, dayKey } from "../../src/core/calendar";
import { updateLedger } from "../../src/engine/ledger/update";
import { ClaudeLog } from "../support/claude";
import { Home } from "../support/home";

const now = Date.now();

function saveFrom(daysAgo, log, changedAt = now - daysAgo * DAY) {
  const path = Object.assign(log, { time: now - daysAgo * DAY })
    .turn("Fix the cart")
    .save();
  utimesSync(path, changedAt / 1000, changedAt / 1000);
}

const sessionsRead = async (home, since = undefined) =>
  (await updateLedger(home.open().machine, now, since)).accounts.map(({ session }) => session).sort();

test("a period leaves older files for later, but never those that limits need", async () => {
  const home = new Home();
  for (const days of [0, 6, 12, 40]) saveFrom(days, new ClaudeLog(home, `day-${days}`));
  expect(await sessionsRead(home, now)).toEqual(["day-0", "day-6"]);
  expect(await sessionsRead(home, now - 14 * DAY)).toEqual(["day-0", "day-12", "day-6"]);
  expect(await sessionsRead(home)).toEqual(["day-0", "day-12", "day-40", "day-6"]);
});

test("a file whose time was wiped is read", async () => {
  const home = new Home();
  saveFrom(0, new ClaudeLog(home), 1000);
  expect(await sessionsRead(home, now)).toEqual(["session-1"]);
});

test("an old subagent of a recent session is read with it", async () => {
  const home = new Home();
  const main = new ClaudeLog(home);
  saveFrom(0, main);
  const path = `${main.folder}/session-1/subagents/agent-a.jsonl`;
  saveFrom(30, Object.assign(new ClaudeLog(home), { path, common: { agentId: "a", isSidechain: true } }));
  expect((await updateLedger(home.open().machine, now, now)).isPartial).toBe(false);
});

test("a fork that gave its copies new times does not bring old spend into the period", async () => {
  const home = new Home();
  const common = { version: "1.0.128" };
  saveFrom(40, Object.assign(new ClaudeLog(home, "first"), { common }));
  const fork = Object.assign(new ClaudeLog(home, "first"), { common: { ...common, sessionId: "fork" } });
  saveFrom(0, Object.assign(fork, { path: `${fork.folder}/fork.jsonl` }));
  expect(home.json(["usage", "--since", dayKey(now - DAY)]).totals.output).toBe(0);
});

test("a first scan gives the same totals on any number of threads", () => {
  const home = new Home();
  for (let count = 0; count < 600; count++) new ClaudeLog(home, `s${count}`).turn("Fix the cart", 9000 + count).save();
  const [alone, shared] = [1, 8].map((cores) => {
    const preload = home.write("cores.cjs", `require("node:os").availableParallelism = () => ${cores};`);
    home.env.NODE_OPTIONS = `--require ${JSON.stringify(preload)}`;
    rmSync(home.leeway, { recursive: true, force: true });
    return home.json(["usage"]);
  });
  expect([shared.responses, shared]).toEqual([600, alone]);
});

test.each([
  ["marked", { forkedFrom: { sessionId: "first" } }],
  ["with new times", { version: "1.0.128" }],
])("what lies beside a fork whose copies are %s is read, even if it arrives later", async (_, common) => {
  const home = new Home();
  saveFrom(0, Object.assign(new ClaudeLog(home, "fork"), { common }));
  await sessionsRead(home, now);
  saveFrom(40, new ClaudeLog(home, "first"));
  expect(await sessionsRead(home, now)).toEqual(["first", "fork"]);
});

test("an old subagent that lies beside a recent session is read with it", async () => {
  const home = new Home();
  const main = new ClaudeLog(home);
  saveFrom(0, main);
  const common = { agentId: "a", isSidechain: true };
  saveFrom(30, Object.assign(new ClaudeLog(home), { path: `${main.folder}/agent-a.jsonl`, common }));
  expect((await updateLedger(home.open().machine, now, now)).isPartial).toBe(false);
});

test("a check that reads only the last days has the rest recorded afterwards", async () => {
  const home = new Home();
  home.settings({ "budget.daily": 1_000_000 });
  for (const days of [0, 20]) saveFrom(days, new ClaudeLog(home, `day-${days}`));
  home.run(["check"]);
  await expect.poll(() => home.stored(), { timeout: 20_000 }).toMatch(/"source":"[^"]*day-20/);
});
