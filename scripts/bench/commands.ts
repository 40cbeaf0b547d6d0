// The command line, against a bare Node.
import { join } from "node:path";
import { LiveSession } from "./live-session";
import { forget, leeway, ms, printTable, put, type Run, ratio, SCRATCH, timeTogether } from "./rig";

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
    "report, the first time": { command: leeway("report"), prepare: forget() },
    report: { command: leeway("report"), prepare: grow },
    handoff: { command: leeway("handoff") },
    "waves, 2,000 tasks": { command: leeway("waves", plan) },
  };
  const rows = ([runs, rounds]: [Record<string, Run>, number]): string[][] => {
    const { node: bare, ...times } = timeTogether({ node, ...runs }, rounds);
    return Object.entries<number>(times).map(([name, time]) => [name, ms(time), ratio(time / bare)]);
  };
  printTable(
    ["With a 50 MB session and a 1 GB history", " Time", " Of node -e 0"],
    [rows([quick, 60]), rows([others, 5])].flat(),
  );
  session.remove();
}
