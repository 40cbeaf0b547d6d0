import { midpoint } from "../estimate/range";
import type { StepSize } from "./cutter";

export interface Alert {
  threshold: number;
  step: number;
  time: number;
  /** The user asked for it in a prompt. */
  requested: boolean;
}

/** Alerts follow from the closed steps alone, so a reload finds the same ones and repeats none. */
export function alertsOf(closedSteps: StepSize[], defaultInterval: number): Alert[] {
  const alerts: Alert[] = [];
  let passed = closedSteps[0] ? midpoint(closedSteps[0].cumulative) - midpoint(closedSteps[0].tokens) : 0;
  for (const { cumulative, alertInterval, number, time } of closedSteps) {
    const interval = alertInterval ?? defaultInterval;
    const threshold = Math.floor(midpoint(cumulative) / interval) * interval;
    if (threshold > passed) alerts.push({ threshold, step: number, time, requested: alertInterval !== undefined });
    passed = midpoint(cumulative);
  }
  return alerts;
}
