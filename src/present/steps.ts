import { maxBy } from "../core/collections";
import type { Alert } from "../core/steps/alerts";
import type { Step } from "../core/steps/steps";
import { exact, plural } from "../core/text";
import { range } from "./format";

export interface StepReport {
  steps: Step[];
  alerts: Alert[];
  alertInterval: number;
  /** The log leaves tool results out, so every estimate falls short. */
  lowerBound: boolean;
}

export interface SummaryLine {
  label: string;
  text: string;
}

export const ESTIMATE_NOTE =
  "These are estimates of what the transcript shows. They exclude system, reasoning, cache and platform overhead.";

export function summarise({ steps, alerts, alertInterval, lowerBound }: StepReport): SummaryLine[] {
  const largest = maxBy(steps, ({ tokens }) => tokens.mid);
  const last = steps.at(-1);
  if (!largest || !last) return [];
  const saving = maxBy(steps, (step) => step.saving?.tokens.mid ?? 0)?.saving;
  return [
    {
      label: "Processed so far",
      text: `${range(last.cumulative, lowerBound)} tokens in ${plural(steps.length, "step")}`,
    },
    { label: "Largest step", text: `${largest.number}. ${largest.name} (${range(largest.tokens, lowerBound)})` },
    { label: "Alerts", text: `${alerts.length}, at every ${exact(alertInterval)} tokens` },
    { label: "Best saving", text: saving ? `${saving.text} Saves ${range(saving.tokens)}.` : "Nothing worth saving." },
  ];
}
