// The fold is synchronous and loads no large library, so plans are parsed and briefs are scanned on the way to it.

import type { BriefScan } from "../../core/dispatch/dispatches";
import { isInputError } from "../../core/errors";
import type { DispatchAction, SessionEvent } from "../../core/events";
import type { Task } from "../../core/plan/task";
import { planIn } from "../../core/plan/tracking";
import { isStrong } from "../../core/privacy/detection";
import { safeLabel } from "../../core/privacy/patterns";
import { redact } from "../../core/privacy/redact";
import type { AnnotatedEvent } from "../../core/session/annotated";
import type { SourceFold } from "../../core/session/fold";
import { applyEvent } from "../../core/session/fold";

export async function tasksIfReadable(markdown: string): Promise<Task[]> {
  return readableTasks(markdown, await loadPlanParser());
}

export async function parsePlan(markdown: string): Promise<Task[]> {
  return (await loadPlanParser())(markdown);
}

type PlanParser = (markdown: string) => Task[];

let loadedParser: PlanParser | undefined;

/** Once it is loaded, no event waits behind a plan. */
export async function loadPlanParser(): Promise<PlanParser> {
  loadedParser ??= (await import("../../core/plan/markdown")).tasksInMarkdown;
  return loadedParser;
}

/** A plan past the limits is no reason to lose the session that wrote it. */
function readableTasks(markdown: string, parse: PlanParser): Task[] {
  try {
    return parse(markdown);
  } catch (error) {
    if (isInputError(error)) return [];
    throw error;
  }
}

/** Hands events to a fold in their order. From one that needs annotating on, they wait for `drain`. */
export class AnnotatingFeed {
  #waiting: { event: SessionEvent; line: number }[] = [];

  constructor(readonly fold: SourceFold) {}

  push(event: SessionEvent, line: number): void {
    const mustWait = this.#waiting.length || this.#dispatchOf(event) || (!loadedParser && this.#planOf(event));
    if (mustWait) this.#waiting.push({ event, line });
    else this.#apply(event, line);
  }

  async drain(): Promise<void> {
    for (const { event, line } of this.#waiting.splice(0)) {
      const dispatch = this.#dispatchOf(event);
      if (this.#planOf(event)) await loadPlanParser();
      this.#apply(dispatch ? { ...event, briefScan: await scanBrief(dispatch) } : event, line);
    }
  }

  #apply(event: AnnotatedEvent, line: number): void {
    const parse = loadedParser;
    const plan = parse && this.#planOf(event);
    applyEvent(this.fold, plan ? { ...event, tasks: readableTasks(plan.markdown, parse) } : event, line);
  }

  #planOf(event: SessionEvent): ReturnType<typeof planIn> {
    return event.kind === "call" && !event.thread ? planIn(event.action) : undefined;
  }

  /** Only the detail records dispatches. */
  #dispatchOf(event: SessionEvent): DispatchAction | undefined {
    return this.fold.detail && event.kind === "call" && event.action.type === "dispatch" ? event.action : undefined;
  }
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
