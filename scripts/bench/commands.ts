// The command line, against a bare Node and against the peers.
import { chmodSync, rmSync } from "node:fs";
import { join } from "node:path";
import { obtainPackages } from "../isolation";
import { LiveSession } from "./live-session";
import { forget, HOME, leeway, measureOnce, ms, printTable, put, type Run, ratio, SCRATCH, timeTogether } from "./rig";

export const obtainPeers = (): string =>
  obtainPackages("peers", ["ccusage@20.0.24", "@tokscale/cli-linux-x64-gnu@4.17"]);

export function benchQuickCommands(): void {
  const session = new LiveSession("live").fill(50).turn(60_000);
  const grow = (): void => void session.turn(60_000);
  const context_window = { context_window_size: 200_000 };
  const rate_limits = { five_hour: { used_percentage: 20, resets_at: Math.round(Date.now() / 1000) + 9000 } };
  const plan = put(
    join(SCRATCH, "plan.md"),
    Array.from({ length: 2000 }, (_, task) => `### Task ${task + 1}: Part\nFiles: src/f${task % 300}.ts\n\n`).join(""),
  );
  const node = { command: [process.execPath, "-e", "0"] };
  const quick: Record<string, Run> = {
    check: { command: leeway("check"), prepare: grow },
    hook: {
      command: leeway("hook"),
      prepare: grow,
      input: session.payload({ hook_event_name: "PostToolUse", context_window }),
    },
    statusline: {
      command: leeway("statusline"),
      prepare: grow,
      input: session.payload({ context_window, rate_limits }),
    },
  };
  const others: Record<string, Run> = {
    "hook, first sight of the session": { ...(quick.hook as Run), prepare: forget() },
    "check, first sight of the session": { command: leeway("check"), prepare: forget() },
    route: { command: leeway("route"), input: '{"brief": "Fix the cart tests"}' },
    report: { command: leeway("report") },
    handoff: { command: leeway("handoff") },
    "waves, 2,000 tasks": { command: leeway("waves", plan) },
  };
  const rows = ([runs, rounds]: [Record<string, Run>, number]): string[][] => {
    const { node: bare, ...times } = timeTogether({ node, ...runs }, rounds);
    return Object.entries<number>(times).map(([name, time]) => [name, ms(time), ratio(time / bare)]);
  };
  printTable(
    ["With a 50 MB session and a 1 GB history", " Time", " Of node -e 0"],
    [rows([quick, 60]), rows([others, 3])].flat(),
  );
  session.remove();
}

export function benchUsage(): void {
  const [ccusage, tokscale] = [
    "@ccusage/ccusage-linux-x64/bin/ccusage",
    "@tokscale/cli-linux-x64-gnu/bin/tokscale",
  ].map((path) => join(obtainPeers(), path)) as [string, string];
  for (const program of [ccusage, tokscale]) chmodSync(program, 0o755);
  const cold = { command: leeway("usage"), prepare: forget() };
  const graph = { command: [tokscale, "graph", "--no-spinner"] };
  const forgetTokscale = (): void => {
    for (const folder of [".cache/tokscale", ".config/tokscale"])
      rmSync(join(HOME, folder), { recursive: true, force: true });
  };
  const first = timeTogether({ cold, ccusage: { command: [ccusage, "daily", "--offline"] } }, 7);
  const { coldTokscale } = timeTogether({ coldTokscale: { ...graph, prepare: forgetTokscale } }, 1);
  const again = timeTogether({ warm: { command: leeway("usage") }, tokscale: graph }, 7);
  const peak = (run: Run): string => `${measureOnce(run).megabytes.toFixed(0)} MB`;
  printTable(
    ["leeway usage, 1 GB", " Time", "Peer", " Its time", " Ratio", " Peak memory"],
    [
      ["cold", ms(first.cold), "ccusage daily", ms(first.ccusage), ratio(first.cold / first.ccusage), peak(cold)],
      ["cold", ms(first.cold), "tokscale graph, cold", ms(coldTokscale), ratio(first.cold / coldTokscale), ""],
      [
        "warm",
        ms(again.warm),
        "tokscale graph, warm",
        ms(again.tokscale),
        ratio(again.warm / again.tokscale),
        peak({ command: leeway("usage") }),
      ],
    ],
  );
}
