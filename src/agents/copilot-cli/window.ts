// Copilot limits a prompt to less than the model's maker does, so no catalog applies.
import type { WindowRules } from "../../core/session/window-rules";
import type { SessionFacts } from "../kit/agent";

const SMALLEST = 128_000;
/** It begins to compact here, in the background. */
const COMPACTS_AT = 0.8;

/** The limit in the default tier, and in the long-context one. */
const LIMITS: [models: RegExp, usual: number, long?: number][] = [
  [/^claude-.*-1m\b/, 936_000],
  [/^claude-[a-z]+-(4[.-][6-9]\b|[5-9])/, 200_000, 936_000],
  [/^gpt-5.*-spark/, SMALLEST],
  [/^gpt-5\.[2-9].*-(mini|codex)/, 272_000],
  [/^gpt-5\.[4-9]/, 272_000, 922_000],
];

export function promptLimit(model: string, isLongContext: boolean): number {
  const [, usual = SMALLEST, long = usual] = LIMITS.find(([models]) => models.test(model)) ?? [];
  return isLongContext ? long : usual;
}

export const windowRules = ({ model }: SessionFacts): WindowRules => ({
  assumed: promptLimit(model, false),
  sizes: [SMALLEST, 200_000, 272_000, 936_000],
  compactsAt: (window) => COMPACTS_AT * window,
});
