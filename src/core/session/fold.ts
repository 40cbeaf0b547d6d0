// The state of one source is a fold over its events, in two parts. Events reach the vitals first, and then the detail,
// which is told what the vitals measured. Nothing flows back, so the vitals are the same with or without a detail.

import type { AnnotatedEvent } from "./annotated";
import type { Detail } from "./detail";
import { applyToDetail } from "./detail";
import type { Vitals } from "./vitals";
import { applyToVitals } from "./vitals";

export interface SourceFold {
  vitals: Vitals;
  detail?: Detail;
}

/** `line` is where in the source the event came from. */
export function applyEvent({ vitals, detail }: SourceFold, event: AnnotatedEvent, line = 0): void {
  const measured = applyToVitals(vitals, event);
  if (detail) applyToDetail(detail, event, measured, { line, cwd: vitals.cwd, activeTodos: vitals.steps.activeTodos });
}
