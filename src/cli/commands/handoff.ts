import type { Handoff } from "../../api/handoff";
import { type Project, readPlan } from "../../api/scope";
import type { Follower } from "../../engine/sessions/follower";
import type { Invocation } from "./invocation";

export async function handoffCommand(invocation: Invocation): Promise<void> {
  const written = invocation.flag("write");
  const handoff = await handOff(
    invocation.project,
    await invocation.requiredSession("full"),
    invocation.text("plan"),
    written,
  );
  invocation.answer(
    { ...handoff, written },
    () => `${handoffText(handoff, written)}${written ? "" : '\n\nNothing was written. Add "--write" to save it.'}`,
  );
}

export async function handOff(
  project: Project,
  follower: Follower,
  planPath: string | undefined,
  write: boolean,
): Promise<Handoff> {
  const { prepareHandoff } = await import("../../api/handoff");
  const handoff = await prepareHandoff(
    project,
    follower.serves("full") ? follower : await project.open(follower.found, "full"),
    planPath === undefined ? undefined : await readPlan(planPath),
  );
  if (write) (await import("../../engine/handoff/files")).writeHandoff(handoff);
  return handoff;
}

export function handoffText({ checkpoint, plan, resumePrompt }: Handoff, written: boolean): string {
  const paths = [`Checkpoint: ${checkpoint.path}`, plan && `Plan: ${plan.path}`].filter(Boolean).join("\n");
  return [!written && checkpoint.text.trimEnd(), paths, `Resume prompt:\n${resumePrompt}`].filter(Boolean).join("\n\n");
}
