// What one thread's log says about the subagents that it started.

import { estimateTokens } from "../estimate/estimate";
import { familyOf } from "../estimate/family";
import type { DispatchAction, EventOf, SessionEvent } from "../events";
import type { Detection } from "../privacy/detection";
import { safeLabel } from "../privacy/patterns";
import { type Declaration, declarationsIn } from "./declaration";

export interface Dispatch extends Omit<DispatchAction, "type" | "brief"> {
  call: string;
  time: number;
  briefHash: number;
  /** Only what there is strong evidence for, since the route log states it as a fact. */
  detected: Pick<Detection, "kind" | "class">[];
  parentModel?: string;
  declared?: Declaration;
  outcome?: "completed" | "failed";
  endedAt?: number;
  resultTokens?: number;
}

/** What the thorough scan for secrets made of a dispatch. */
export type BriefScan = Pick<Dispatch, "label" | "detected">;

export interface DispatchLog {
  calls: Dispatch[];
  starts: EventOf<"subagent-start">[];
  ends: { child: string; time: number; resultTokens: number }[];
  /** Declared in a reply, and waiting for their dispatch. */
  declared: Declaration[];
}

const LONGEST_NAME = 200;

export const emptyDispatchLog = (): DispatchLog => ({ calls: [], starts: [], ends: [], declared: [] });

export function recordDispatchEvent(
  log: DispatchLog,
  event: SessionEvent & { briefScan?: BriefScan },
  model?: string,
): void {
  const size = (text: string): number => estimateTokens(text, familyOf(model));
  if (event.kind === "subagent-start") log.starts.push(event);
  else if (event.kind === "subagent-end")
    log.ends.push({ child: event.child, time: event.time, resultTokens: size(event.text) });
  else if (event.kind === "reply") log.declared.push(...declarationsIn(event.text));
  else if (event.kind === "prompt") log.declared = [];
  else if (event.kind === "call" && event.action.type === "dispatch") {
    if (event.inherited || recentCall(log, event.id)) return;
    const { type: _, brief, ...action } = event.action;
    log.calls.push({
      ...action,
      ...safeNames(action),
      label: event.briefScan?.label ?? "",
      call: event.id,
      time: event.time,
      detected: event.briefScan?.detected ?? [],
      parentModel: model,
      declared: declarationsIn(brief)[0] ?? takeDeclaration(log, action.label),
    });
  } else if (event.kind === "result") {
    const dispatch = recentCall(log, event.id);
    if (!dispatch) return;
    dispatch.outcome = event.failed ? "failed" : "completed";
    dispatch.endedAt = event.time;
    dispatch.resultTokens = size(event.text);
  }
}

/** No more subagents than this run at once, and looking further back for every result would be quadratic. */
const MOST_IN_FLIGHT = 100;

function recentCall({ calls }: DispatchLog, id: string): Dispatch | undefined {
  for (let index = calls.length - 1; index >= Math.max(0, calls.length - MOST_IN_FLIGHT); index--)
    if (calls[index]?.call === id) return calls[index];
  return undefined;
}

/** A model can write anything in these, and a dispatch may be saved. */
function safeNames({ preset, role, model, effort }: Partial<DispatchAction>): Partial<DispatchAction> {
  const safe = (name: string | undefined): string | undefined => name && safeLabel(name, LONGEST_NAME);
  return { preset: safe(preset), role: safe(role), model: safe(model), effort: safe(effort) };
}

function takeDeclaration({ declared }: DispatchLog, label: string): Declaration | undefined {
  const named = declared.findIndex(({ task }) => task?.toLowerCase() === label.toLowerCase());
  return declared.splice(Math.max(0, named), 1)[0];
}
