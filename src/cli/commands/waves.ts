import { type Project, readPlan } from "../../api/scope";
import type { Capacity } from "../../core/context/capacity";
import { inputError } from "../../core/errors";
import { plural } from "../../core/text";
import type { Follower } from "../../engine/sessions/follower";
import { textSections } from "../../present/terminal";
import { wavesSection } from "../../present/why";
import type { Invocation } from "./invocation";

export async function wavesCommand(invocation: Invocation): Promise<void> {
  const { project } = invocation;
  const { settings } = project.machine;
  settings.waveSize = invocation.wholeNumber("size", 1) ?? settings.waveSize;
  const capacity = await wavesOf(project, await project.latestSession("exact"), invocation.operands[0]);
  const waves = capacity.waves.map(({ tasks }) => tasks.map(({ number }) => number));
  invocation.answer(
    {
      waves,
      details: capacity.waves,
      tasks: capacity.tasks,
      finished: capacity.finished,
      need: capacity.need,
      fits: capacity.fits,
    },
    () => wavesText(capacity),
  );
}

/** Of the named plan, or else of the one that the session is working from. */
export async function wavesOf(project: Project, follower: Follower | undefined, name?: string): Promise<Capacity> {
  const session = follower?.session();
  const path = name ?? (session?.plan ? undefined : follower?.lastPlanPath);
  const { capacity } = project.check({ session, plan: path === undefined ? undefined : await readPlan(path) });
  if (!capacity) throw inputError("The session here has no plan with unfinished tasks. Name a Markdown plan");
  if (capacity.error) throw inputError(capacity.error);
  return capacity;
}

export function wavesText({ tasks, finished, waves }: Capacity): string {
  if (!tasks) return `All ${plural(finished, "task")} are finished.`;
  return textSections([
    {
      ...wavesSection(waves),
      title: `${plural(tasks, "task")} left${finished ? `, ${finished} finished` : ""}, in ${plural(waves.length, "wave")}`,
    },
  ]);
}
