// The words for choosing the session on show, and for those that are not.
import type { Verdict } from "../core/verdict/verdict";
import { dotted } from "./format";
import type { Line } from "./sections";
import { needAction, type SessionList, type SessionRow, sessionGroups } from "./sessions";

export interface PickerView {
  title: string;
  detail: string;
}

export function pickerView(shown: SessionRow, { sessions }: SessionList, hasSubagentAtWork: boolean): PickerView {
  const others = sessions.filter(({ isShown, working }) => working && !isShown).length;
  return {
    title: shown.title,
    detail: dotted([
      hasSubagentAtWork && !shown.working ? "a subagent is working" : shown.stateText,
      shown.isPinned && "pinned",
      shown.agent,
      shown.place,
      others && `${others} more working`,
    ]),
  };
}

export const pickerGroups = (list: SessionList): ReturnType<typeof sessionGroups> => [
  ...sessionGroups(list),
  ...(list.earlier.length ? [{ title: "Earlier", rows: list.earlier }] : []),
];

export const sessionChoice = (row: SessionRow): { description: string; detail: string } => ({
  description: dotted([row.context, row.headline]),
  detail: dotted([row.agent, row.place, row.stateText, row.isPinned ? "pinned" : row.isShown && "shown"]),
});

/** What the status bar says of the sessions that are not on show. */
export interface OthersMark {
  verdict: Verdict;
  text: string;
  lines: Line[];
}

export function othersMark({ sessions }: SessionList): OthersMark | null {
  const troubled = sessions.filter(({ needsAction, isShown }) => needsAction && !isShown);
  if (!troubled[0]) return null;
  return {
    verdict: troubled[0].verdict,
    text: needAction(troubled.length, "other session"),
    lines: troubled.map(({ title, place, headline, reason }) => ({
      label: place,
      text: `${title} · ${headline}. ${reason}`,
    })),
  };
}
