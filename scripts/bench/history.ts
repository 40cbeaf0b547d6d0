// History's questions: how long each takes on 1 GB, and how much memory on ten times that.
import { rmSync } from "node:fs";
import { join } from "node:path";
import type { WindowApi } from "../../src/api/editor/contract";
import { maxBy } from "../../src/core/collections";
import { FIRST_QUESTION, type HistoryQuestion } from "../../src/core/usage/history-question";
import { GROUPINGS, groupingsOf } from "../../src/core/usage/usage-report";
import { quantile } from "../statistics";
import {
  connectEngine,
  growHistory,
  HOME,
  leeway,
  measureOnce,
  ms,
  printTable,
  type Run,
  SCRATCH,
  timeTogether,
} from "./rig";

const LARGE_HOME = join(SCRATCH, "home-10");
const LEEWAY_HOME = join(SCRATCH, "history-ledger");

/** Every grouping and pair of them, over all time, which is the most work. */
const QUESTIONS: HistoryQuestion[] = GROUPINGS.flatMap((by) =>
  [undefined, ...GROUPINGS.filter((other) => other !== by)].map((thenBy) => ({
    ...FIRST_QUESTION,
    period: "all",
    by,
    thenBy,
  })),
);

/** A command takes a whole process, so only the pairs with the most rows are run. */
const COMMAND_GROUPINGS = [...GROUPINGS, "day,project", "day,session", "session,day", "session,model"];

const nameOf = (question: HistoryQuestion): string => groupingsOf(question).join();

const usage = (home: string, ...args: string[]): Run => ({
  command: leeway("usage", ...args),
  home,
  env: { LEEWAY_HOME },
});

const forgetLedger = (): void => rmSync(LEEWAY_HOME, { recursive: true, force: true });

async function timeOf(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

async function withEngine<T>(home: string, use: (engine: WindowApi) => Promise<T>): Promise<T> {
  const { worker, engine } = await connectEngine({
    HOME: home,
    USERPROFILE: home,
    LEEWAY_SYSTEM_ROOT: home,
    LEEWAY_HOME,
  });
  await engine.refreshHistory();
  const result = await use(engine);
  await worker.terminate();
  return result;
}

/** Each is asked once, so the slowest includes reading the count and compiling. */
async function askAll(engine: WindowApi): Promise<[string, number][]> {
  const times: [string, number][] = [];
  for (const question of QUESTIONS) times.push([nameOf(question), await timeOf(() => engine.history(question))]);
  return times;
}

function summary(name: string, times: [string, number][]): string[] {
  const [slowest, time] = maxBy(times, ([, each]) => each) as [string, number];
  const median = quantile(
    times.map(([, each]) => each),
    0.5,
  );
  return [name, ms(median), ms(time), slowest];
}

export async function benchHistory(): Promise<void> {
  forgetLedger();
  measureOnce(usage(HOME));
  const firstTitles = measureOnce(usage(HOME, "--by", "session")).ms;
  const commands = (...format: string[]): [string, number][] => {
    const runs = COMMAND_GROUPINGS.map((by) => [by, usage(HOME, "--by", by, ...format)]);
    return Object.entries(timeTogether(Object.fromEntries(runs) as Record<string, Run>, 5));
  };
  const [inTab, refresh] = await withEngine(
    HOME,
    async (engine) => [await askAll(engine), await timeOf(() => engine.refreshHistory())] as const,
  );
  printTable(
    ["History, 1 GB", " Median", " Slowest", "By"],
    [
      summary(`The tab, ${QUESTIONS.length} groupings`, inTab),
      summary("leeway usage", commands()),
      summary("leeway usage --json", commands("--json")),
      ["The tab's refresh, in the background", ms(refresh)],
      ["leeway usage, reading every title once", ms(firstTitles)],
    ],
  );
  forgetLedger();
}

/** The large history is kept for the next run. */
export async function benchHistoryMemory(): Promise<void> {
  growHistory(LARGE_HOME, 10_000);
  forgetLedger();
  const row = (name: string, ...args: string[]): string[] => {
    const { ms: time, megabytes } = measureOnce(usage(LARGE_HOME, ...args));
    return [name, ms(time), `${megabytes.toFixed(0)} MB`];
  };
  const rows = [
    row("The first scan"),
    row("Reading every title once", "--by", "session"),
    ...["day", "day,project", "session", "session,day"].flatMap((by) => [
      row(`usage --by ${by}`, "--by", by),
      row(`usage --by ${by} --json`, "--by", by, "--json"),
    ]),
  ];
  const before = process.memoryUsage.rss();
  let peak = before;
  const watch = setInterval(() => {
    peak = Math.max(peak, process.memoryUsage.rss());
  }, 5);
  const slowest = Math.max(...(await withEngine(LARGE_HOME, askAll)).map(([, time]) => time));
  clearInterval(watch);
  rows.push(["The tab's slowest, and what the engine adds", ms(slowest), `${((peak - before) / 1e6).toFixed(0)} MB`]);
  printTable(["History, 10 GB", " Time", " Peak memory"], rows);
  forgetLedger();
}
