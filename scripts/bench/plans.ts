// Reads public plans, kept outside the checkout as LEEWAY_PLANS/OWNER/NAME/PATH, against model-labelled tasks.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { causeOf } from "../../src/core/errors";
import { planInMarkdown } from "../../src/core/plan/markdown";
import { MOST_TASKS, type Task } from "../../src/core/plan/task";
import { planWaves } from "../../src/core/plan/waves";
import { printTable } from "./rig";

interface Labels {
  repository: string;
  commit: string;
  path: string;
  /** Where each task begins. */
  lines: number[];
  /** Other counts that a careful reader could defend as well. */
  alsoFair: number[];
  /** Each task of the first lines says that it needs each of the second. */
  needs: [number[], number[]][];
}

/** The stated dependencies whose two tasks share a wave or come the wrong way round. */
function brokenNeeds({ lines, needs }: Labels, tasks: Task[]): string[] {
  // With every task open and no cap on a wave, only the order that was read keeps two tasks apart.
  const open = tasks.map((task) => ({ ...task, done: false }));
  let waves: Task[][];
  try {
    waves = planWaves(open, MOST_TASKS);
  } catch (error) {
    return [causeOf(error)];
  }
  const waveOf = (task: Task): number => waves.findIndex((wave) => wave.includes(task));
  const tasksAt = (start: number): Task[] => {
    const end = Math.min(...lines.filter((line) => line > start));
    const within = open.filter(({ line = 0 }) => line >= start && line < end);
    return within.length ? within : open.filter(({ line = 0 }) => line < start).slice(-1);
  };
  const isBroken = (later: number, earlier: number): boolean =>
    tasksAt(later).some((one) => tasksAt(earlier).some((other) => one !== other && waveOf(one) <= waveOf(other)));
  return needs.flatMap(([needing, needed]) =>
    needing.flatMap((later) =>
      needed.filter((each) => isBroken(later, each)).map((each) => `line ${later} needs ${each}`),
    ),
  );
}

export function benchPlans(folder = process.env.LEEWAY_PLANS): void {
  if (!folder) throw new Error("This needs the plans that plan-labels.jsonl names. Set LEEWAY_PLANS.");
  const labelled = readFileSync("scripts/bench/plan-labels.jsonl", "utf8").trim().split("\n");
  const results = labelled.map((line) => {
    const labels: Labels = JSON.parse(line);
    const name = `${labels.repository}/${labels.path}`;
    const { tasks } = planInMarkdown(readFileSync(join(folder, name), "utf8"));
    const isSame = tasks.length === labels.lines.length;
    const isFair = isSame || labels.alsoFair.includes(tasks.length);
    const broken = brokenNeeds(labels, tasks);
    if (!isFair) console.log(`${name}: ${tasks.length} tasks, not ${labels.lines.length}`);
    if (broken.length) console.log(`${name}: ${broken.slice(0, 5).join(", ")}`);
    return { isSame, isFair, statesOrder: labels.needs.length > 0, isInOrder: !broken.length };
  });
  const share = (all: typeof results, key: keyof (typeof results)[number]): string =>
    `${all.filter((result) => result[key]).length} of ${all.length}`;
  const ordered = results.filter(({ statesOrder }) => statesOrder);
  printTable(
    ["Plans", " Count"],
    [
      ["Whose count is the label’s", share(results, "isSame")],
      ["Whose count is the label’s, or one that it calls as fair", share(results, "isFair")],
      ["Whose waves keep every stated dependency", share(ordered, "isInOrder")],
    ],
  );
}
