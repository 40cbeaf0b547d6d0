// The limits that Set Budget offers.
import { dayKey } from "../core/calendar";
import type { LimitSuggestion } from "../core/usage/suggestions";
import { short } from "./format";

export interface SuggestionView extends Pick<LimitSuggestion, "setting" | "tokens"> {
  label: string;
  why: string;
}

export const suggestionView = (suggestion: LimitSuggestion): SuggestionView => ({
  setting: suggestion.setting,
  tokens: suggestion.tokens,
  label: `${short(suggestion.tokens)} tokens`,
  why: basisText(suggestion),
});

const SPANS: Record<LimitSuggestion["setting"], Record<"busiest" | "typical", string>> = {
  "budget.fiveHours": { busiest: "five hours", typical: "five hours" },
  "budget.daily": { busiest: "day", typical: "working day" },
  "budget.weekly": { busiest: "week", typical: "week" },
};

function basisText({ setting, basis }: LimitSuggestion): string {
  if (basis.code === "refusal") return `what you had used when you were refused on ${dayKey(basis.time)}`;
  const span = SPANS[setting][basis.code];
  return basis.code === "busiest" ? `your busiest ${span} lately` : `your typical ${span}`;
}
