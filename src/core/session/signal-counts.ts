import type { Call } from "../activity/items";
import type { Action, EventOf } from "../events";
import { planIn } from "../plan/tracking";

/** What has happened since the last compaction. */
export interface SignalCounts {
  largeReads: number;
  explorations: number;
  planReadBack: boolean;
  debuggingTurns: number;
  compacted: boolean;
  prompts: number;
  largeResults: number;
  subagentsThisTurn: number;
  failedThisTurn: boolean;
  largePlanPath?: string;
}

const LARGE_FILE_LINES = 200;
const LARGE_RESULT_TOKENS = 8000;

export const emptySignalCounts = (): SignalCounts => ({
  largeReads: 0,
  explorations: 0,
  planReadBack: false,
  debuggingTurns: 0,
  compacted: false,
  prompts: 0,
  largeResults: 0,
  subagentsThisTurn: 0,
  failedThisTurn: false,
});

const isLarge = (text: string): boolean => text.trimEnd().split("\n", LARGE_FILE_LINES + 1).length > LARGE_FILE_LINES;

export function countPrompt(counts: SignalCounts): void {
  counts.prompts++;
  counts.subagentsThisTurn = 0;
  counts.failedThisTurn = false;
}

export function countCall(counts: SignalCounts, call: Call, action: Action): void {
  const path = call.paths?.[0];
  if (call.type === "dispatch") counts.subagentsThisTurn++;
  if (call.exploring) counts.explorations++;
  const plan = planIn(action);
  if (plan?.path && isLarge(plan.markdown)) counts.largePlanPath = path;
  if (call.type === "read" && path === counts.largePlanPath) counts.planReadBack = true;
}

export function countResult(counts: SignalCounts, call: Call, result: EventOf<"result">, tokens: number): void {
  if (tokens >= LARGE_RESULT_TOKENS) counts.largeResults++;
  if (call.exploring && result.failed) counts.explorations = Math.max(0, counts.explorations - 1);
  if (call.type === "read" && call.paths?.[0] !== counts.largePlanPath && isLarge(result.text)) counts.largeReads++;
  if (call.type === "command" && result.failed && !counts.failedThisTurn) {
    counts.failedThisTurn = true;
    counts.debuggingTurns++;
  }
}
