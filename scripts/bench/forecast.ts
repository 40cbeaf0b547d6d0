// Backtests the forecasts of prompts and of tasks on the field sessions, against fixed ranges.
import { groupBy, sum, unique } from "../../src/core/collections";
import {
  contextAfter,
  promptGrowth,
  TYPICAL_PROMPTS,
  TYPICAL_TASKS,
  taskGrowth,
  totalOfNext,
} from "../../src/core/context/growth";
import { percent, short } from "../../src/present/format";
import { quantile } from "../statistics";
import { type Forecaster, fit } from "./forecast-fit";
import { HORIZONS, type Point, promptPoints, replayField, taskPoints } from "./forecast-points";
import { printTable } from "./rig";

type Method = (point: Point) => { low: number; high: number };
type Columns = Record<string, (point: Point) => boolean>;

const MISS_RATE = 0.2;

const PROMPTS: Forecaster = {
  typical: TYPICAL_PROMPTS,
  free: ["mean", "weight", "lastingSpread", "passingSpread", "pivot"],
  forecast({ past, history, count, context }, typical) {
    const { low, mid, high } = contextAfter(count, promptGrowth(past, history, typical), context);
    return { low: low - context.tokens, mid: mid - context.tokens, high: high - context.tokens };
  },
};
const TASKS: Forecaster = {
  typical: TYPICAL_TASKS,
  free: ["mean", "lastingSpread", "passingSpread", "pivot"],
  forecast: ({ past, count }, typical) => totalOfNext(count, taskGrowth(past, typical)),
};

const PROMPTS_AHEAD: Columns = Object.fromEntries(
  HORIZONS.map((ahead) => [`${ahead} ahead`, ({ count }: Point) => count === ahead]),
);
const TASKS_OPEN: Columns = {
  "1 task": ({ count }) => count === 1,
  "2–3 tasks": ({ count }) => count === 2 || count === 3,
  "4 or more": ({ count }) => count >= 4,
};

const withoutHistory = (point: Point): Point => ({ ...point, history: undefined });

/** Forecasts each repository by a method made from the others. */
function heldOut(points: Point[], make: (others: Point[]) => Method): Method {
  const methods = new Map(
    unique(points.map(({ repository }) => repository)).map((name) => [
      name,
      make(points.filter(({ repository }) => repository !== name)),
    ]),
  );
  return (point) => (methods.get(point.repository) as Method)(point);
}

/** For each column, the range for one prompt or task with the best interval score on these points. */
const fixedRange =
  (columns: Columns) =>
  (points: Point[]): Method => {
    const ranges = Object.values(columns).map((holds) => {
      // The score grows with the count, so each point stands for as many sizes.
      const sizes = points.filter(holds).flatMap(({ truth, count }) => Array(count).fill(truth / count));
      return { holds, low: quantile(sizes, MISS_RATE / 2), high: quantile(sizes, 1 - MISS_RATE / 2) };
    });
    return (point) => {
      const { low = 0, high = 0 } = ranges.find(({ holds }) => holds(point)) ?? {};
      return { low: Math.round(low * point.count), high: Math.round(high * point.count) };
    };
  };

/** Prints the constants that all the points give, and returns the forecast with those of the other repositories. */
function refit(forecaster: Forecaster, points: Point[]): Method {
  console.log("Fitted on all:", fit(forecaster, points), "\nAs shipped:", forecaster.typical, "\n");
  return heldOut(points, (others) => {
    const typical = fit(forecaster, others);
    return (point) => forecaster.forecast(point, typical);
  });
}

const fixedRanges = (points: Point[], columns: Columns): Record<string, Method> => ({
  "Fixed, fitted on the others": heldOut(points, fixedRange(columns)),
  "Fixed, with hindsight": fixedRange(columns)(points),
});

/** The share of truths inside the range, and the interval score. */
function judge(method: Method, points: Point[]): string {
  if (!points.length) return "–";
  const results = points.map((point) => {
    const { low, high } = method(point);
    return { width: high - low, miss: Math.max(0, low - point.truth, point.truth - high) };
  });
  const held = results.filter(({ miss }) => !miss).length;
  const score = sum(results, ({ width, miss }) => width + (2 / MISS_RATE) * miss) / points.length;
  return `${percent((100 * held) / points.length)}, ${short(score)}`;
}

function printScores(title: string, methods: Record<string, Method>, points: Point[], columns: Columns): void {
  const parts = Object.entries(columns).map(([name, holds]) => ({ name, own: points.filter(holds) }));
  printTable(
    [title, ...parts.map(({ name, own }) => ` ${name} (${own.length})`)],
    Object.entries(methods).map(([name, method]) => [name, ...parts.map(({ own }) => judge(method, own))]),
  );
}

function benchPrompts(all: Point[], notEmpty: Point[]): void {
  const refitted = refit(PROMPTS, all.map(withoutHistory));
  const compared = (points: Point[]): Record<string, Method> => ({
    "Leeway as shipped": (point) => PROMPTS.forecast(withoutHistory(point), PROMPTS.typical),
    "Leeway, fitted on the others": (point) => refitted(withoutHistory(point)),
    "The same, with history": refitted,
    ...fixedRanges(points, PROMPTS_AHEAD),
  });
  const methods = compared(all);
  printScores("All prompts", methods, all, PROMPTS_AHEAD);
  printScores("Without empty prompts", compared(notEmpty), notEmpty, PROMPTS_AHEAD);
  for (const by of ["agent", "repository"] as const)
    for (const [name, own] of groupBy(all, (point) => point[by])) printScores(name, methods, own, PROMPTS_AHEAD);
}

function benchTasks(all: Point[]): void {
  const methods: Record<string, Method> = {
    "Leeway as shipped": (point) => TASKS.forecast(point, TASKS.typical),
    "Leeway, fitted on the others": refit(TASKS, all),
    ...fixedRanges(all, TASKS_OPEN),
  };
  printScores("Tasks", methods, all, TASKS_OPEN);
  const afterSteps = all.filter(({ past }) => past.length >= 4);
  printScores("Tasks, after four steps", methods, afterSteps, TASKS_OPEN);
}

export async function benchForecast(): Promise<void> {
  const replays = await replayField();
  benchPrompts(promptPoints(replays, { countsEmpty: true }), promptPoints(replays, { countsEmpty: false }));
  benchTasks(taskPoints(replays));
}
