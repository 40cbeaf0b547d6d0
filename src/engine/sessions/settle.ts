// The fold is synchronous and loads no large library. It leaves briefs and plans as text; here they are dealt with and dropped.
import { isInputError } from "../../core/errors";
import type { Task } from "../../core/plan/task";
import { isStrong } from "../../core/privacy/detection";
import { safeLabel } from "../../core/privacy/patterns";
import { redact } from "../../core/privacy/redact";
import type { Transcript } from "../../core/session/transcript";

export async function parsePlan(markdown: string): Promise<Task[]> {
  return (await import("../../core/plan/markdown")).tasksInMarkdown(markdown);
}

/** A plan past the limits is no reason to lose the session that wrote it. */
export const parsePlanIfPossible = (markdown: string): Promise<Task[]> =>
  parsePlan(markdown).catch((error) => (isInputError(error) ? [] : Promise.reject(error)));

export async function settle({ main, subagents, conversation }: Transcript): Promise<void> {
  for (const plan of [conversation.plans.own, conversation.plans.proposed]) {
    if (plan?.markdown === undefined) continue;
    plan.tasks = await parsePlanIfPossible(plan.markdown);
    plan.markdown = undefined;
  }
  for (const dispatch of [main, ...subagents].flatMap(({ dispatches }) => dispatches.calls)) {
    if (dispatch.brief === undefined) continue;
    const { brief, label } = dispatch;
    const scan = await (await import("../../core/privacy/scan")).scannerFor([brief, label]);
    dispatch.detected = scan(brief)
      .filter(isStrong)
      .map(({ kind, class: type }) => ({ kind, class: type }));
    dispatch.label = safeLabel(redact(label, scan(label)));
    dispatch.brief = undefined;
  }
}
