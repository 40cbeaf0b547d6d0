import { midpoint } from "../estimate/range";
import type { Cut, Cutter, StepSize } from "./cutter";
import { sizeSoFar } from "./cutter";

export interface Alert {
  threshold: number;
  step: number;
  time: number;
  /** The user asked for it in a prompt. */
  requested: boolean;
}

/** The highest multiple that a step has crossed, if it is above what had been passed. */
function crossing(
  { cumulative, tokens, number, time, alertInterval }: StepSize,
  interval: number,
  passed = 0,
): Alert[] {
  const threshold = Math.floor(midpoint(cumulative) / interval) * interval;
  const isNew = threshold > Math.max(passed, midpoint(cumulative) - midpoint(tokens));
  return isNew ? [{ threshold, step: number, time, requested: alertInterval !== undefined }] : [];
}

/** Until a prompt asks for an interval, the setting holds. It may change, so these follow from the closed steps alone. */
export const alertsBySetting = (closedSteps: StepSize[], interval: number): Alert[] =>
  closedSteps.flatMap((step) => (step.alertInterval ? [] : crossing(step, interval)));

/** Checks a requested interval against the steps that an event closed and, after a tool's result, the open one. */
export function raiseRequestedAlerts(cutter: Cutter, { closed, headed = [] }: Cut, isAfterResult: boolean): Alert[] {
  const sizes = [closed, ...headed.map((each) => each.closed), isAfterResult ? sizeSoFar(cutter) : undefined];
  return sizes.flatMap((size) => {
    if (!size?.alertInterval) return [];
    const raised = crossing(size, size.alertInterval, cutter.requestedAlert?.threshold);
    cutter.requestedAlert = raised[0] ?? cutter.requestedAlert;
    return raised;
  });
}

export const latestAlert = ({ requestedAlert, recent }: Cutter, interval: number): Alert | undefined =>
  requestedAlert ?? alertsBySetting(recent, interval).at(-1);
