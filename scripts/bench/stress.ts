// Inputs far past the usual, each at two sizes, to show that time grows no faster than the input.
import { spawn, spawnSync } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { sharedPath } from "../shared-data";
import { quantile } from "../statistics";
import { LiveSession } from "./live-session";
import {
  forget,
  leeway,
  measureOnce,
  ms,
  PROJECT,
  printTable,
  put,
  ratio,
  SCRATCH,
  startEngine,
  timeTogether,
} from "./rig";

const home = join(SCRATCH, "stress");

interface Case {
  name: string;
  sizes: number[];
  commands: string[];
  build(size: number): unknown;
}

const CASES: Case[] = [
  {
    name: "One transcript, MB",
    sizes: [100, 1000],
    commands: ["check", "report", "usage"],
    build: (size) => new LiveSession("long", home).fill(size),
  },
  {
    name: "One line, MB",
    sizes: [60, 100],
    commands: ["check", "usage"],
    build: (size) =>
      new LiveSession("wide", home)
        .turn(9000)
        .turn(9000, 'tokens" '.repeat(size * 111_111))
        .turn(9000),
  },
  {
    name: "Files in one project",
    sizes: [5000, 50_000],
    commands: ["check", "usage"],
    build: (size) => Array.from({ length: size }, (_, index) => new LiveSession(`s${index}`, home).turn(9000)),
  },
  {
    name: "History, MB",
    sizes: [1000, 10_000],
    commands: ["usage"],
    build: (size) => spawnSync(process.execPath, [sharedPath("tools/grow-history.mjs"), home, String(size)]),
  },
];

export function benchStress(): void {
  const rows = CASES.flatMap(({ name, sizes, commands, build }) =>
    sizes.flatMap((size) => {
      rmSync(home, { recursive: true, force: true });
      build(size);
      return commands.map((command) => {
        const run = { command: leeway(command), home };
        const [cold, warm] = [measureOnce({ ...run, prepare: forget(home) }), measureOnce(run)];
        return [
          name,
          String(size),
          command,
          ms(cold.ms),
          ms(warm.ms),
          `${Math.max(cold.megabytes, warm.megabytes).toFixed(0)} MB`,
        ];
      });
    }),
  );
  rmSync(home, { recursive: true, force: true });
  printTable(["Stress", " Size", "Command", " Cold", " Warm", " Peak memory"], rows);
}

export async function benchCursor(): Promise<void> {
  rmSync(home, { recursive: true, force: true });
  const path = put(join(home, ".config/Cursor/User/globalStorage/state.vscdb"), "");
  const writer = spawn(
    process.execPath,
    ["--no-warnings", "--import", "tsx", join(__dirname, "cursor-writer.ts"), path, PROJECT],
    {
      stdio: ["ignore", "pipe", "inherit"],
    },
  );
  process.once("exit", () => writer.kill());
  await once(writer.stdout, "data");
  const { check, bare } = timeTogether(
    { bare: { command: [process.execPath, "-e", "0"] }, check: { command: leeway("check"), home } },
    20,
  );
  printTable(
    ["Cursor", " Time", " Of that Node’s -e 0"],
    [
      [
        `leeway check on a ${(statSync(path).size / 1e9).toFixed(1)} GB database that is being written`,
        ms(check),
        ratio(check / bare),
      ],
    ],
  );
  writer.kill();
  rmSync(home, { recursive: true, force: true });
}

/** Twenty sessions are written to ten times a second, and the one on show is timed. */
export async function benchCrowd(): Promise<void> {
  rmSync(home, { recursive: true, force: true });
  const sessions = Array.from({ length: 20 }, (_, index) => new LiveSession(`s${index}`, home).fill(5).turn(9000));
  const shown = sessions.pop() as LiveSession;
  const statuses = new EventEmitter();
  const before = process.memoryUsage.rss();
  const worker = await startEngine(home, ({ session }) => statuses.emit(session?.context ?? ""));
  const times: number[] = [];
  let peak = 0;
  for (let round = 0; round < 300; round++) {
    await sleep(100);
    for (const session of sessions) session.turn(9000 + round, "");
    const [percent, start] = [10 + (round % 50), performance.now()];
    shown.turn(percent * 2000);
    await once(statuses, `${percent}%`);
    times.push(performance.now() - start);
    peak = Math.max(peak, process.memoryUsage.rss());
  }
  await worker.terminate();
  rmSync(home, { recursive: true, force: true });
  printTable(
    ["20 sessions growing at once", " Append to status, p95", " Memory added"],
    [["The engine", ms(quantile(times, 0.95)), `${((peak - before) / 1e6).toFixed(0)} MB`]],
  );
}
