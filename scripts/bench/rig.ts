// What the benchmarks share: a large history, and commands timed side by side.

import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { Worker } from "node:worker_threads";
import type { WindowApi, WindowEvents } from "../../src/api/editor/contract";
import { connect } from "../../src/api/editor/rpc";
import { textTable } from "../../src/present/terminal";
import { sharedPath } from "../shared-data";
import { quantile } from "../statistics";
import { TOOLS } from "../tools";

export const SCRATCH = join(TOOLS, "bench");
export const HOME = join(SCRATCH, "home");
export const PROJECT = join(SCRATCH, "shop");

export interface Run {
  command: string[];
  home?: string;
  input?: string;
  env?: Record<string, string>;
  /** Runs before each timing, and is not timed. */
  prepare?(): void;
}

export const leeway = (...args: string[]): string[] => [process.execPath, resolve("dist/cli.js"), ...args];

export function growHistory(home = HOME, megabytes = 1000): void {
  mkdirSync(PROJECT, { recursive: true });
  if (existsSync(join(home, "complete"))) return;
  rmSync(home, { recursive: true, force: true });
  spawnSync(process.execPath, [sharedPath("tools/grow-history.mjs"), home, String(megabytes)], { stdio: "inherit" });
  writeFileSync(join(home, "complete"), "");
}

function execute({ command: [program = "", ...args], home = HOME, input, env }: Run, probe: object = {}): void {
  const { status, stderr } = spawnSync(program, args, {
    cwd: PROJECT,
    env: { HOME: home, USERPROFILE: home, LEEWAY_SYSTEM_ROOT: home, ...env, ...probe },
    input,
    stdio: ["pipe", "ignore", "pipe"],
  });
  if (status !== 0) throw new Error(`${[program, ...args].join(" ")} failed: ${stderr}`);
}

/** Median milliseconds. The runs take turns, so that a busy moment slows them all alike. The first round warms up. */
export function timeTogether<Name extends string>(runs: Record<Name, Run>, rounds: number): Record<Name, number> {
  const timings = Object.entries<Run>(runs).map(([name, run]) => ({ name, run, times: [] as number[] }));
  for (let round = 0; round <= rounds; round++) {
    for (const { run, times } of timings) {
      run.prepare?.();
      const start = performance.now();
      execute(run);
      if (round) times.push(performance.now() - start);
    }
  }
  return Object.fromEntries(timings.map(({ name, times }) => [name, quantile(times, 0.5)])) as Record<Name, number>;
}

/** One run of a Node command: its time, and its peak resident memory in megabytes. */
export function measureOnce(run: Run): { ms: number; megabytes: number } {
  const [probe, result] = [join(SCRATCH, "probe.cjs"), join(SCRATCH, "peak")];
  const peak = '/VmHWM:\\s*(\\d+)/.exec(fs.readFileSync("/proc/self/status", "utf8"))[1]';
  writeFileSync(
    probe,
    `const fs = require("fs"); process.on("exit", () => fs.writeFileSync(${JSON.stringify(result)}, ${peak}));`,
  );
  run.prepare?.();
  const start = performance.now();
  execute(run, { NODE_OPTIONS: `--require ${JSON.stringify(probe)}` });
  return { ms: performance.now() - start, megabytes: Number(readFileSync(result, "utf8")) / 1000 };
}

export function put(path: string, content: string | Buffer, flag = "w"): string {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content, { flag });
  return path;
}

export const forget =
  (home = HOME) =>
  (): void =>
    rmSync(join(home, ".local/share/leeway"), { recursive: true, force: true });

export const ms = (value: number): string => `${value.toFixed(value < 100 ? 1 : 0)} ms`;
export const ratio = (value: number): string => `${value.toFixed(2)}×`;

export function printTable(headings: string[], rows: string[][]): void {
  console.log(`${textTable(headings, rows)}\n`);
}

/** The built engine, as the extension runs it with a view open. */
export async function startEngine(home: string, onStatus: WindowEvents["onStatus"] = () => {}): Promise<Worker> {
  return (await connectEngine({ HOME: home, USERPROFILE: home, LEEWAY_SYSTEM_ROOT: home }, onStatus)).worker;
}

export async function connectEngine(
  env: Record<string, string>,
  onStatus: WindowEvents["onStatus"] = () => {},
): Promise<{ worker: Worker; engine: WindowApi }> {
  const worker = new Worker(resolve("dist/engine-worker.js"), { execArgv: [] });
  const engine = connect<WindowApi, WindowEvents>(worker, { onStatus, onSnapshot() {}, onNotice() {} });
  await engine.configure({ machine: { env }, roots: [PROJECT], mirrored: {} });
  await engine.setViewed(true);
  return { worker, engine };
}
