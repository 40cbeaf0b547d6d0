// The words for choosing the session on show.
import type { SessionSummary } from "./check";
import { ago, dotted } from "./format";

export interface PickerView {
  title: string;
  detail: string;
}

export function pickerView(shown: SessionSummary, all: SessionSummary[], pinned: boolean, now: number): PickerView {
  const others = all.filter(({ key, working }) => working && key !== shown.key).length;
  return {
    title: shown.title,
    detail: dotted([
      shown.agent,
      shown.working ? "working" : ago(shown.lastActiveAt, now),
      pinned && "pinned",
      others && `${others} more working`,
    ]),
  };
}

export const sessionChoice = (
  { agent, context, headline, working, lastActiveAt }: SessionSummary,
  isShown: boolean,
  now: number,
): { description: string; detail: string } => ({
  description: `${context} · ${headline}`,
  detail: dotted([agent, working ? "working now" : ago(lastActiveAt, now), isShown && "shown"]),
});
