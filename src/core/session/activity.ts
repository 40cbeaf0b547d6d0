import { MINUTE, SECOND } from "../calendar";
import type { SessionEvent } from "../events";
import { totalTokens } from "../tokens";

/** What one agent, the main one or a subagent, is doing. */
export interface Activity {
  /** As the agent asked for it, which may say more than the id that answered. */
  model?: string;
  isAsRequested?: boolean;
  /** Who served the latest response and how, and whether the agent put a price on it. */
  provider?: string;
  tier?: string;
  region?: string;
  isBilled?: boolean;
  lastEventAt: number;
  phase: "idle" | "generating" | "replied" | "running-tool";
  phaseSince: number;
  /** When it began. It is 0 from the first prompt on. */
  unpromptedSince?: number;
}

const PHASE_AFTER: Partial<Record<SessionEvent["kind"], Activity["phase"]>> = {
  prompt: "generating",
  request: "generating",
  result: "generating",
  reply: "replied",
  call: "running-tool",
  "turn-end": "idle",
};

/** How long silence is believed to be work. Old logs never say that a turn has ended, and a process can die. */
const PATIENCE: Record<Activity["phase"], number> = {
  idle: 0,
  replied: 20 * SECOND,
  generating: 10 * MINUTE,
  "running-tool": 30 * MINUTE,
};

export const noActivity = (): Activity => ({ lastEventAt: 0, phase: "idle", phaseSince: 0 });

export function recordActivity(activity: Activity, event: SessionEvent): void {
  const phase = PHASE_AFTER[event.kind];
  if (event.kind === "prompt") activity.unpromptedSince = 0;
  else if (event.time && (phase || event.kind === "injected")) activity.unpromptedSince ??= event.time;
  if (phase || event.kind === "response") activity.lastEventAt = Math.max(activity.lastEventAt, event.time);
  if (phase) {
    activity.phase = phase;
    activity.phaseSince = event.time;
  }
  if (event.kind === "model") activity.model = event.model;
  if (event.kind === "model" && event.asRequested) activity.isAsRequested = true;
  if (event.kind === "response" && !event.aside && totalTokens(event.usage)) {
    const { provider, tier, region, cost } = event;
    Object.assign(activity, { provider, tier, region, isBilled: Boolean(cost) });
  }
}

export const isWorking = ({ phase, lastEventAt }: Activity, now: number): boolean =>
  phase !== "idle" && now - lastEventAt < PATIENCE[phase];
