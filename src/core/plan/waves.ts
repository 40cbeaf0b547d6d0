import { addToGroup, unique } from "../collections";
import { inputError } from "../errors";
import { listed } from "../text";
import { counterOf } from "./limits";
import { remaining, runsAlone, type Task } from "./task";

interface Job {
  task: Task;
  followers: Set<Job>;
  waitingFor: number;
  /** The length of the longest chain that it holds up. */
  chain: number;
}

/** Groups the remaining tasks into waves whose tasks can run in parallel. Throws if no order can satisfy the plan. */
export function planWaves(tasks: Task[], size: number): Task[][] {
  const jobs = inDependencyOrder(tasks).map((task): Job => ({ task, followers: new Set(), waitingFor: 0, chain: 0 }));
  const byNumber = new Map(jobs.map((job) => [job.task.number, job]));
  for (const job of jobs) for (const number of job.task.after) follow(byNumber.get(number), job);
  keepPhasesApart(jobs);
  followMakers(jobs);
  separateSharedFiles(jobs);
  isolateUnknowns(jobs);
  for (const job of jobs.toReversed()) job.chain = 1 + Math.max(0, ...[...job.followers].map(({ chain }) => chain));

  const inOwnOrder = schedule(jobs, size, (a, b) => a.task.number - b.task.number);
  // Whatever holds up the most work goes first, which keeps the waves few.
  const urgentFirst = schedule(
    jobs,
    size,
    (a, b) => b.chain - a.chain || b.followers.size - a.followers.size || a.task.number - b.task.number,
  );
  return urgentFirst.length < inOwnOrder.length ? urgentFirst : inOwnOrder;
}

function schedule(jobs: Job[], size: number, compare: (a: Job, b: Job) => number): Task[][] {
  const waves: Task[][] = [];
  const waiting = new Map(jobs.map((job) => [job, job.waitingFor]));
  const ready = jobs.filter(({ waitingFor }) => waitingFor === 0);
  while (ready.length) {
    const wave = ready.sort(compare).splice(0, size);
    for (const follower of wave.flatMap(({ followers }) => [...followers])) {
      waiting.set(follower, (waiting.get(follower) ?? 0) - 1);
      if (waiting.get(follower) === 0) ready.push(follower);
    }
    waves.push(wave.map(({ task }) => task).sort((a, b) => a.number - b.number));
  }
  return waves;
}

function follow(first: Job | undefined, then: Job): void {
  if (!first || first === then || first.followers.has(then)) return;
  first.followers.add(then);
  then.waitingFor++;
}

/** The plan's order, changed only where a task follows one that is written after it. */
function inDependencyOrder(tasks: Task[]): Task[] {
  const open = new Map(remaining(tasks).map((task) => [task.number, task]));
  const ordered = new Set<Task>();
  const trail = new Set<number>();
  const visit = (task: Task | undefined): void => {
    if (!task || ordered.has(task)) return;
    if (trail.has(task.number)) {
      const cycle = [...trail].slice([...trail].indexOf(task.number));
      throw inputError(cycleMessage(cycle.map((number) => open.get(number)?.label ?? String(number))));
    }
    trail.add(task.number);
    for (const number of task.after) visit(open.get(number));
    trail.delete(task.number);
    ordered.add(task);
  };
  for (const task of open.values()) visit(task);
  return [...ordered];
}

function cycleMessage(labels: string[]): string {
  const areNumbers = labels.every((label) => /^\d/.test(label));
  if (labels.length === 1) return `${areNumbers ? "Task " : ""}${labels[0]} waits for itself`;
  return `${areNumbers ? "Tasks " : ""}${listed(labels)} wait for each other`;
}

/** The jobs are in the order that the plan states, so this yields wherever that differs. */
function keepPhasesApart(jobs: Job[]): void {
  for (const [at, job] of jobs.entries()) {
    const { phaseStart = 0 } = job.task;
    let followedAlready = 0;
    for (const earlier of phaseStart ? jobs.slice(0, at).reverse() : []) {
      if (earlier.task.number >= phaseStart || earlier.task.number < followedAlready) continue;
      follow(earlier, job);
      followedAlready = Math.max(followedAlready, earlier.task.phaseStart ?? 0);
    }
  }
}

function followMakers(jobs: Job[]): void {
  const earlier = new Map<number, Job>();
  for (const job of jobs) {
    for (const number of job.task.uses ?? []) follow(earlier.get(number), job);
    earlier.set(job.task.number, job);
  }
}

const slashesIn = (path: string): number[] => [...path.matchAll(/\//g)].map(({ index }) => index);

function separateSharedFiles(jobs: Job[]): void {
  const spellings = fullSpellings(jobs.flatMap(({ task }) => task.files));
  const lastOn = new Map<string, Job>();
  const insideSince = new Map<string, Job[]>();
  const countPlaces = counterOf("comparedPlaces");
  for (const job of jobs) {
    for (const path of unique(job.task.files.flatMap(spellings))) {
      const folders = slashesIn(path).map((slash) => path.slice(0, slash));
      countPlaces(folders.length + 1);
      for (const place of [...folders, path]) follow(lastOn.get(place), job);
      for (const earlier of insideSince.get(path) ?? []) follow(earlier, job);
      lastOn.set(path, job);
      insideSince.delete(path);
      for (const folder of folders) addToGroup(insideSince, folder, job);
    }
  }
}

/** A plan may write `cart.ts` in one task and `src/cart.ts` in another. They are taken to be one file. */
function fullSpellings(files: string[]): (file: string) => string[] {
  const normal = (file: string): string => file.toLowerCase().replace(/\/$/, "");
  const spellings = new Map(files.map(normal).map((path) => [path, [path]]));
  for (const path of spellings.keys())
    for (const slash of slashesIn(path)) spellings.get(path.slice(slash + 1))?.push(path);
  return (file) => spellings.get(normal(file)) ?? [];
}

/** A task that runs alone also keeps its place. */
function isolateUnknowns(jobs: Job[]): void {
  let barrier: Job | undefined;
  let since: Job[] = [];
  for (const job of jobs) {
    follow(barrier, job);
    if (!runsAlone(job.task)) since.push(job);
    else {
      for (const earlier of since) follow(earlier, job);
      barrier = job;
      since = [];
    }
  }
}
