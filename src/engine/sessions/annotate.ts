// The fold is synchronous and loads no large library, so plans are parsed and briefs are scanned on the way to it.

import type { Agent, Source } from "../../agents/kit/agent";
import type { BriefScan } from "../../core/dispatch/dispatches";
import { isInputError } from "../../core/errors";
import type { DispatchAction, SessionEvent } from "../../core/events";
import type { Plan } from "../../core/plan/task";
import { planTextIn } from "../../core/plan/tracking";
import { isStrong } from "../../core/privacy/detection";
import { safeLabel } from "../../core/privacy/patterns";
import { redact } from "../../core/privacy/redact";
import type { AnnotatedEvent } from "../../core/session/annotated";
import type { SourceFold } from "../../core/session/fold";
import { applyEvent } from "../../core/session/fold";
import type { Cursor, Sink } from "../sources/cursor";
import type { LogOptions } from "../sources/log";
import { readSourcePaced } from "../sources/read";

export async function parsePlan(markdown: string): Promise<Plan> {
  return (await import("../../core/plan/markdown")).planInMarkdown(markdown);
}

/** A plan past the limits is no reason to lose the session that wrote it. */
export async function planIfReadable(markdown: string): Promise<Plan> {
  try {
    return await parsePlan(markdown);
  } catch (error) {
    if (isInputError(error)) return { tasks: [] };
    throw error;
  }
}

interface FoldOptions extends LogOptions {
  earlier?: Cursor;
  /** The source is about to be read from its start. Returns the fold for that. */
  restart?(): SourceFold;
  onEvent?(): void;
}

/** Reads a source into a fold. An event that needs annotating, and those after it, wait until the reading next pauses. */
export async function foldSource(
  agent: Agent,
  source: Source,
  into: SourceFold,
  { earlier, restart, onEvent, ...options }: FoldOptions,
): Promise<Cursor | undefined> {
  let fold = into;
  const waiting: { event: SessionEvent; line: number }[] = [];
  const sink: Sink = {
    usageOnly: false,
    reset() {
      fold = restart?.() ?? fold;
    },
    event(event, line) {
      onEvent?.();
      event.thread ??= source.thread;
      if (waiting.length || planTextIn(event) !== undefined || dispatchOf(event, fold)) waiting.push({ event, line });
      else applyEvent(fold, event, line);
    },
  };
  const reading = readSourcePaced(agent, source, earlier, sink, options);
  try {
    while (true) {
      const step = reading.next();
      for (const { event, line } of waiting.splice(0)) applyEvent(fold, await annotated(event, fold), line);
      if (step.done) return step.value;
    }
  } finally {
    // Closes the file, if annotating failed.
    reading.return(undefined);
  }
}

/** Only the detail records dispatches. */
const dispatchOf = (event: SessionEvent, { detail }: SourceFold): DispatchAction | undefined =>
  detail && event.kind === "call" && event.action.type === "dispatch" ? event.action : undefined;

async function annotated(event: SessionEvent, fold: SourceFold): Promise<AnnotatedEvent> {
  const markdown = planTextIn(event);
  if (markdown !== undefined) return { ...event, plan: await planIfReadable(markdown) };
  const dispatch = dispatchOf(event, fold);
  return dispatch ? { ...event, briefScan: await scanBrief(dispatch) } : event;
}

async function scanBrief({ brief, label: written, role }: DispatchAction): Promise<BriefScan> {
  const label = safeLabel(written || role || "Subagent");
  const scan = await (await import("../../core/privacy/scan")).scannerFor([brief, label]);
  return {
    label: safeLabel(redact(label, scan(label))),
    detected: scan(brief)
      .filter(isStrong)
      .map(({ kind, class: type }) => ({ kind, class: type })),
  };
}
