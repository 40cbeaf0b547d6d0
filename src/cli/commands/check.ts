import { MOST_TASKS } from "../../core/plan/task";
import { checkJson, checkText } from "../../present/check";
import { wavesJson, wavesText } from "../../present/waves";
import { skipCodeCache } from "./code-cache";
import type { Invocation } from "./invocation";

const HANDOFF_HINT = '\n\nRun "leeway handoff" to preview the checkpoint and the resume prompt.';

export async function checkCommand(invocation: Invocation): Promise<void> {
  const { check, session } = await invocation.api.check({
    transcript: invocation.operands[0],
    plan: invocation.plan(),
    tasks: invocation.wholeNumber("tasks", 0, MOST_TASKS),
  });
  if (!session) skipCodeCache();
  invocation.answer(
    checkJson(check, session),
    () => checkText(check, session) + (check.newSession ? HANDOFF_HINT : ""),
  );
}

export async function wavesCommand(invocation: Invocation): Promise<void> {
  const size = invocation.wholeNumber("size", 1);
  const capacity = await invocation.api.waves({ plan: invocation.plan(invocation.operands[0]), size });
  invocation.answer(wavesJson(capacity), () => wavesText(capacity));
}
