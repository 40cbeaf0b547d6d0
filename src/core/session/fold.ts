// The state of one source is a fold over its events, in two parts. Events reach the vitals first, and then the detail,
// which is told what the vitals measured. Nothing flows back, so the vitals are the same with or without a detail.

import type { AnnotatedEvent } from "./annotated";
import type { Detail } from "./detail";
import { applyToDetail } from "./detail";
import type { Measured, Vitals } from "./vitals";
import { applyToVitals } from "./vitals";

/** Is told of each event as the detail is, for a question that needs more than either keeps. */
export interface Onlooker {
  note(event: AnnotatedEvent, measured: Measured, vitals: Vitals): void;
}

export interface SourceFold {
  vitals: Vitals;
  detail?: Detail;
  onlooker?: Onlooker;
}

/** `line` is where in the source the event came from. */
export function applyEvent({ vitals, detail, onlooker }: SourceFold, event: AnnotatedEvent, line = 0): void {
  const measured = applyToVitals(vitals, event);
  if (detail) applyToDetail(detail, event, measured, { line, cwd: vitals.cwd, activeTodos: vitals.steps.activeTodos });
  onlooker?.note(event, measured, vitals);
}
