import { type Project, readPlan } from "../../api/scope";
import { MINUTE } from "../../core/calendar";
import { inputError } from "../../core/errors";
import { hasOwnLimits } from "../../core/limits/limits";
import { MOST_TASKS, planOfSize } from "../../core/plan/task";
import { readDigest } from "../../engine/machine/recent";
import { summariseSession } from "../../present/snapshot";
import { checkText } from "../../present/terminal";
import { skipCodeCache } from "./code-cache";
import type { Invocation } from "./invocation";

const HANDOFF_HINT = '\n\nRun "leeway handoff" to preview the checkpoint and the resume prompt.';

export async function checkCommand(invocation: Invocation): Promise<void> {
  const { project } = invocation;
  const [planPath, tasks] = [invocation.text("plan"), invocation.wholeNumber("tasks", 0, MOST_TASKS)];
  if (planPath !== undefined && tasks !== undefined) throw inputError("Give either --plan or --tasks, not both");
  const plan = planPath !== undefined ? await readPlan(planPath) : tasks === undefined ? undefined : planOfSize(tasks);
  const session = (await invocation.session("exact", invocation.operands[0]))?.session();
  if (!session) skipCodeCache();
  await refreshLimits(project);

  const now = project.clock();
  const check = project.check({ session, plan });
  const summary = session ? summariseSession(session, check, now) : null;
  invocation.answer(
    { ...check, session: summary },
    () => checkText(check, summary, now) + (check.newSession ? HANDOFF_HINT : ""),
  );
}

/** The editor keeps the ledger current. Without it, the user's own limits would be judged on old figures. */
export async function refreshLimits({ machine, clock }: Project): Promise<void> {
  if (!hasOwnLimits(machine.settings) || clock() - (readDigest(machine.store)?.recent.asOf ?? 0) <= MINUTE) return;
  await (await import("../../engine/ledger/update")).updateLedger(machine, clock());
}
