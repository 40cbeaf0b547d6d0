// The status bar's tooltip, as Markdown. Text from transcripts stays text.

import { plural } from "../core/text";
import type { Check } from "../core/verdict/check";
import type { Figures } from "./figures";
import { dotted, escapeMarkdown } from "./format";
import type { SessionRow } from "./sessions";
import { moveInBrief } from "./status-line";
import { furtherAdvice, moveAction } from "./verdict";

/** The only ones that its links may run. */
export const TOOLTIP_COMMANDS = {
  handOff: "leeway.handOff",
  compact: "leeway.copyCompactCommand",
  why: "leeway.showWhy",
  dashboard: "leeway.openDashboard",
};

const link = (label: string, name: keyof typeof TOOLTIP_COMMANDS): string =>
  `[${escapeMarkdown(label)}](command:${TOOLTIP_COMMANDS[name]})`;

export function tooltipOf(check: Check, figures: Figures, session: SessionRow | null, problems: number): string {
  const rows = [...figures.leading, ...figures.otherLimits].map(
    ({ label, value, details: [first, second], caveat = second }) =>
      `| ${label} &emsp;| **${escapeMarkdown(value)}** | &emsp;${escapeMarkdown(dotted([first, caveat]))} |`,
  );
  const action = moveAction(check);
  return [
    `**${escapeMarkdown(moveInBrief(check) ?? "No session")}**`,
    escapeMarkdown(furtherAdvice(check) ?? ""),
    rows.length > 0 && ["| | | |", "| :-- | --: | :-- |", ...rows].join("\n"),
    session && escapeMarkdown(dotted([session.agent, session.title, session.isPinned && "pinned"])),
    problems > 0 && `Leeway has a note on ${plural(problems, "file")}, in the sidebar.`,
    dotted([
      action && (action.kind === "copy" ? link(action.label, "compact") : link("Hand off", "handOff")),
      session && link("Why?", "why"),
      link("Dashboard", "dashboard"),
    ]),
  ]
    .filter(Boolean)
    .join("\n\n");
}
