import { inputError } from "../../core/errors";
import { MOST_TASKS } from "../../core/plan/task";
import { checkJson, checkText, whyText } from "../../present/check";
import { troubleText } from "../../present/sessions-text";
import { wavesJson, wavesText } from "../../present/waves";
import { skipCodeCache } from "./code-cache";
import type { Invocation } from "./invocation";

const HOW_TO_HAND_OFF = 'Run "leeway handoff".';

export async function checkCommand(invocation: Invocation): Promise<void> {
  const [transcript] = invocation.operands;
  const tasks = invocation.wholeNumber("tasks", 0, MOST_TASKS);
  const [keeps, clears] = [invocation.flag("keep"), invocation.flag("clear-tasks")];
  if (keeps && tasks === undefined) throw inputError("--keep needs --tasks N");
  if (clears && tasks !== undefined) throw inputError("Give either --tasks or --clear-tasks, not both");
  if (clears) await invocation.api.setTasksLeft({ transcript });
  const { check, session } = await invocation.api.check({ transcript, plan: invocation.plan(), tasks });
  if (keeps) await invocation.api.setTasksLeft({ transcript, tasks });
  if (!session) skipCodeCache();
  const others = await invocation.api.troubleBeside({ session: session?.key });
  invocation.answer({ ...checkJson(check, session), othersNeedingAction: others.map(({ json }) => json) }, () =>
    [checkText(check, session, HOW_TO_HAND_OFF), troubleText(others), invocation.flag("why") && whyText(check)]
      .filter(Boolean)
      .join("\n\n"),
  );
}

export async function wavesCommand(invocation: Invocation): Promise<void> {
  const size = invocation.wholeNumber("size", 1);
  const capacity = await invocation.api.waves({ plan: invocation.plan(invocation.operands[0]), size });
  invocation.answer(wavesJson(capacity), () => wavesText(capacity));
}
