// The session list for a terminal: two lines a session, and a third for one that needs action.

import { clip, oneLine } from "../core/text";
import { dotted } from "./format";
import { needAction, type SessionList, type SessionRow, sessionGroups } from "./sessions";
import { COLUMNS, wrapped } from "./terminal";

const LONGEST = { title: 40, place: 32 };
/** Enough of an id to name it to another command. Those that begin with their time need more. */
const SHORT_ID = 8;
const INDENT = 4;

export function sessionsText(list: SessionList): string {
  const ids = list.sessions.map(({ id }) => id);
  const groups = sessionGroups(list).map(({ title, rows }) =>
    [title, ...rows.map((row) => rowText(row, shortId(row.id, ids)))].join("\n"),
  );
  const legend = list.sessions.length
    ? '"spend" is the share of the last hour’s tokens. "leeway check ID" says more.'
    : '"leeway help" lists the commands.';
  return [wrapped(list.answer), ...groups, wrapped(`${list.note} ${legend}`)].join("\n\n");
}

function rowText(row: SessionRow, id: string): string {
  const { title, needsAction, context, headline, agent, place, stateText, cache, share, reason } = row;
  const answer = dotted([context, headline]);
  const room = COLUMNS - answer.length - "! ".length - 2;
  const indented = (text: string): string => " ".repeat(INDENT) + wrapped(text, INDENT);
  const name = clip(oneLine(`${clip(place, LONGEST.place)}: ${title}`), room);
  return [
    `${needsAction ? "!" : " "} ${name.padEnd(room)}  ${answer}`,
    indented(dotted([agent, stateText, cache && `cache ${cache}`, share && `${share} of spend`, id])),
    ...(needsAction ? [indented(reason)] : []),
  ].join("\n");
}

function shortId(id: string, ids: string[]): string {
  let length = SHORT_ID;
  while (ids.some((other) => other !== id && other.startsWith(id.slice(0, length))) && length < id.length) length++;
  return id.slice(0, length);
}

/** For the end of another session's check. */
export function troubleText([gravest, ...more]: SessionRow[]): string {
  if (!gravest) return "";
  const { title, place, agent, reason } = gravest;
  const lead = more.length ? `${needAction(more.length + 1, "other session")}, first` : "Another session needs action:";
  return wrapped(`${lead} “${clip(title, LONGEST.title)}” (${agent}) in ${place}. ${reason} Run "leeway sessions".`);
}
