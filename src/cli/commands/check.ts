import type { Check } from "../../core/budget/check";
import { hasOwnLimits } from "../../core/budget/limits";
import { wavesSection } from "../../core/budget/report";
import { MINUTE } from "../../core/calendar";
import { inputError } from "../../core/errors";
import { ago, oneLine } from "../../core/format";
import { MOST_TASKS, planOfSize } from "../../core/plan/task";
import { allSections, type SessionSummary, summariseSession } from "../../core/snapshot";
import { textSections } from "../../core/text-report";
import { type Project, readPlan } from "../../engine/project";
import { readDigest } from "../../engine/surroundings";
import type { Invocation } from "../invocation";

export async function checkCommand(invocation: Invocation): Promise<void> {
  const { project } = invocation;
  const [planPath, tasks] = [invocation.text("plan"), invocation.wholeNumber("tasks", 0, MOST_TASKS)];
  if (planPath !== undefined && tasks !== undefined) throw inputError("Give either --plan or --tasks, not both");
  const plan = planPath !== undefined ? await readPlan(planPath) : tasks === undefined ? undefined : planOfSize(tasks);
  const session = (await invocation.session("exact", invocation.operands[0]))?.session();
  if (needsNewerLedger(project))
    await (await import("../../engine/ledger/update")).updateLedger(project.machine, project.clock());

  const now = project.clock();
  const check = project.check({ session, plan });
  const summary = session ? summariseSession(session, check, now) : null;
  invocation.answer({ ...check, session: summary }, () => checkText(check, summary, now));
}

/** The editor keeps the ledger current. Without it, the user's own limits would be judged on old figures. */
export function needsNewerLedger({ machine, clock }: Project): boolean {
  return hasOwnLimits(machine.settings) && clock() - (readDigest(machine.store)?.recent.asOf ?? 0) > MINUTE;
}

export function checkText(check: Check, session: SessionSummary | null, now: number): string {
  const waves = check.newSession && check.capacity?.origin === "plan" ? [wavesSection(check.capacity.waves)] : [];
  return [
    [`${check.headline.toUpperCase()}: ${check.advice}`, ...check.reasons.map((reason) => `  ${oneLine(reason)}`)].join(
      "\n",
    ),
    session && oneLine(`${session.agent} · ${session.title} · active ${ago(session.lastActiveAt, now)}`),
    textSections([...allSections(check, now), ...waves]),
    check.newSession && 'Run "leeway handoff" to preview the checkpoint and the resume prompt.',
  ]
    .filter(Boolean)
    .join("\n\n");
}
