// Backtests the forecast on the public sessions. At each prompt it knows only that session's earlier prompts.

import { sum } from "../../src/core/collections";
import { promptGrowth, totalOfNext } from "../../src/core/context/growth";
import { percent, short } from "../../src/present/format";
import { publicSessions } from "./public-sessions";
import { printTable } from "./rig";

type Method = (past: number[], prompts: number) => { low: number; high: number };

const MISS_RATE = 0.2;
const FEWEST_PAST_PROMPTS = 2;
const total = (sizes: number[]): number => sum(sizes, (size) => size);

const METHODS: Record<string, Method> = {
  Leeway: (past, prompts) => totalOfNext(prompts, promptGrowth(past)),
  "Rule of thumb, 10–20K a prompt": (_, prompts) => ({ low: 10_000 * prompts, high: 20_000 * prompts }),
  "Fixed with hindsight, 2–20K a prompt": (_, prompts) => ({ low: 2000 * prompts, high: 20_000 * prompts }),
  "Session’s mean ± 1.28 deviations": (past, prompts) => {
    const mean = total(past) / past.length;
    const variance = sum(past, (size) => (size - mean) ** 2) / (past.length - 1);
    const margin = 1.2816 * Math.sqrt(variance * (prompts + prompts ** 2 / past.length));
    return { low: Math.max(0, mean * prompts - margin), high: mean * prompts + margin };
  },
};

export async function benchForecast(): Promise<void> {
  const sessions = (await publicSessions()).map(({ vitals }) => vitals.gauge.growth.filter((size) => size > 0));
  const rows = [1, 3, 5].flatMap((prompts) => {
    const points = sessions.flatMap((sizes) =>
      sizes.flatMap((_, at) =>
        at >= FEWEST_PAST_PROMPTS && at + prompts <= sizes.length
          ? { past: sizes.slice(0, at), truth: total(sizes.slice(at, at + prompts)) }
          : [],
      ),
    );
    return Object.entries(METHODS).map(([name, method]) => {
      const results = points.map(({ past, truth }) => {
        const { low, high } = method(past, prompts);
        return { width: high - low, miss: Math.max(0, low - truth, truth - high) };
      });
      const held = results.filter(({ miss }) => !miss).length;
      const score = sum(results, ({ width, miss }) => width + (2 / MISS_RATE) * miss) / points.length;
      return [name, String(prompts), String(points.length), percent((100 * held) / points.length), short(score)];
    });
  });
  printTable(["Forecast", " Prompts ahead", " Points", " Truth inside", " Interval score"], rows);
}
