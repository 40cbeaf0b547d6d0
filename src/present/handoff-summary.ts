import type { Handoff } from "../core/handoff/handoff";

export function handoffText({ checkpoint, plan, resumePrompt }: Handoff, written: boolean): string {
  const paths = [`Checkpoint: ${checkpoint.path}`, plan && `Plan: ${plan.path}`].filter(Boolean).join("\n");
  return [!written && checkpoint.text.trimEnd(), paths, `Resume prompt:\n${resumePrompt}`].filter(Boolean).join("\n\n");
}
