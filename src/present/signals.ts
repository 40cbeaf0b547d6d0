import type { Signal } from "../core/context/signals";
import { LONG_DEBUGGING_TURNS } from "../core/context/signals";
import type { SignalCounts } from "../core/session/signal-counts";
import { plural } from "../core/text";

export function signalLabel({ kind, count = 0 }: Signal): string {
  const labels: Record<Signal["kind"], string> = {
    "large-reads": plural(count, "large file read"),
    explorations: plural(count, "exploration subagent result"),
    "plan-read-back": "a large plan written, then read back",
    debugging: "a long debugging run",
    compacted: "the agent compacted the conversation",
    fresh: "a fresh session",
  };
  return labels[kind];
}

/** What a user with no transcript can tick. Later choices win, so one exploration row applies at most. */
export const SIGNAL_CHOICES: { label: string; counts: Partial<SignalCounts> }[] = [
  { label: "One or two large files were read (over 200 lines)", counts: { largeReads: 2 } },
  { label: "Three or four large files were read", counts: { largeReads: 4 } },
  { label: "Five or more large files were read", counts: { largeReads: 6 } },
  { label: "One exploration subagent reported back", counts: { explorations: 1 } },
  { label: "Two or three exploration subagents reported back", counts: { explorations: 3 } },
  { label: "Four or more exploration subagents reported back", counts: { explorations: 4 } },
  { label: "A large plan was written, then read back", counts: { planReadBack: true } },
  { label: "There was a long debugging run over several turns", counts: { debuggingTurns: LONG_DEBUGGING_TURNS } },
  { label: "The agent compacted the conversation", counts: { compacted: true } },
];
