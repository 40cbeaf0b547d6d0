// `leeway usage` against the peers, each with its best settings.
import { chmodSync, cpSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { DAY, dayKey } from "../../src/core/calendar";
import { obtainPackages } from "../isolation";
import { fieldSessions } from "./field-sessions";
import { forget, HOME, leeway, measureOnce, ms, printTable, type Run, ratio, SCRATCH, timeTogether } from "./rig";

export const obtainPeers = (): string =>
  obtainPackages("peers", ["ccusage@20.0.26", "@tokscale/cli-linux-x64-gnu@4.17"]);

function peer(path: string): string {
  const program = join(obtainPeers(), path);
  chmodSync(program, 0o755);
  return program;
}

/** Those of Claude Code and Codex, which the peers read too. */
function layOutFieldSessions(): string {
  const home = join(SCRATCH, "field-home");
  rmSync(home, { recursive: true, force: true });
  for (const { repository, agent, path } of fieldSessions()) {
    if (agent === "claude-code") cpSync(path, join(home, ".claude/projects", repository, basename(path)));
    if (agent === "codex") cpSync(path, join(home, ".codex/sessions/2026/01/01", `rollout-${basename(path)}`));
  }
  return home;
}

function compared(name: string, own: Run, other: Run): string[] {
  const times = timeTogether({ own, other }, 9);
  const peak = `${measureOnce(own).megabytes.toFixed(0)} MB`;
  const peerName = basename(other.command[0] as string);
  return [name, ms(times.own), peerName, ms(times.other), ratio(times.own / times.other), peak];
}

export function benchUsage(): void {
  const ccusage = [peer("@ccusage/ccusage-linux-x64/bin/ccusage"), "daily", "--offline"];
  const tokscale = {
    command: [peer("@tokscale/cli-linux-x64-gnu/bin/tokscale"), "graph", "--no-spinner"],
    // Otherwise it waits for the network.
    env: { TOKSCALE_PRICING_CACHE_ONLY: "1" },
  };
  const first = (name: string, home: string, ...period: string[]): string[] =>
    compared(
      name,
      { command: leeway("usage", ...period), home, prepare: forget(home) },
      { command: [...ccusage, ...period], home },
    );
  printTable(
    ["leeway usage", " Time", "Peer", " Its time", " Ratio", " Peak memory"],
    [
      first("first, 1 GB", HOME),
      ...(process.env.LEEWAY_FIELD ? [first("first, real sessions", layOutFieldSessions())] : []),
      first("first, 1 GB, since a week ago", HOME, "--since", dayKey(Date.now() - 7 * DAY)),
      compared("warm, 1 GB", { command: leeway("usage") }, tokscale),
    ],
  );
}
