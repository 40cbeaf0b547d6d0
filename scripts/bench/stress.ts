// Inputs far past the usual, each at two sizes, to show that time grows no faster than the input.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { findNodeWithSqlite } from "../code-server";
import { sharedPath } from "../shared-data";
import { LiveSession } from "./live-session";
import { forget, leeway, measureOnce, ms, PROJECT, printTable, put, SCRATCH, timeTogether } from "./rig";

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

export function benchStress(only?: string): void {
  const rows = CASES.filter(({ name }) => name.includes(only ?? "")).flatMap(({ name, sizes, commands, build }) =>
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
  const node = findNodeWithSqlite();
  if (!node) return console.log("The Cursor benchmark needs Node 22.13 or later.\n");
  rmSync(home, { recursive: true, force: true });
  const path = put(join(home, ".config/Cursor/User/globalStorage/state.vscdb"), "");
  const writer = spawn(node, ["--no-warnings", "--import", "tsx", join(__dirname, "cursor-writer.ts"), path, PROJECT], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  await once(writer.stdout, "data");
  const { check } = timeTogether({ check: { command: [node, ...leeway("check").slice(1)], home } }, 20);
  printTable(
    ["Cursor", " Time"],
    [[`leeway check on a ${(statSync(path).size / 1e9).toFixed(1)} GB database that is being written`, ms(check)]],
  );
  writer.kill();
  rmSync(home, { recursive: true, force: true });
}
