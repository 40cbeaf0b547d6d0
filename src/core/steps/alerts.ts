import { midpoint } from "../estimate/range";
import type { Step } from "./steps";

export interface Alert {
  threshold: number;
  step: number;
  time: number;
  /** The user asked for it in a prompt. */
  requested: boolean;
}

/** Alerts follow from the closed steps alone, so a reload finds the same ones and repeats none. */
export function alertsOf(steps: Step[], defaultInterval: number): Alert[] {
  const alerts: Alert[] = [];
  let passed = steps[0] ? midpoint(steps[0].cumulative) - midpoint(steps[0].tokens) : 0;
  for (const { open, cumulative, alertInterval, number, time } of steps) {
    if (open) break;
    const interval = alertInterval ?? defaultInterval;
    const threshold = Math.floor(midpoint(cumulative) / interval) * interval;
    if (threshold > passed) alerts.push({ threshold, step: number, time, requested: alertInterval !== undefined });
    passed = midpoint(cumulative);
  }
  return alerts;
}
