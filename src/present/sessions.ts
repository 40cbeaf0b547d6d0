// The session list in words: one view model for the tree, the table, the quick pick and the terminal.

import { MINUTE } from "../core/calendar";
import { unique } from "../core/collections";
import { clip, fileName, plural } from "../core/text";
import type { Check } from "../core/verdict/check";
import {
  type HourSpend,
  isListed,
  LISTED_FOR,
  lastHourSpend,
  type SessionState,
  type Standing,
} from "../core/verdict/overview";
import { type SessionSummary, summariseSession } from "./check";
import { cacheState } from "./cost";
import { dotted, duration, percent } from "./format";
import { reasonText } from "./reasons";
import type { Line } from "./sections";
import { type MoveAction, moveAction } from "./verdict";

export interface SessionRow extends SessionSummary {
  isHere: boolean;
  /** "shop (wt-a)" */
  place: string;
  state: SessionState;
  /** "waiting 12 min" */
  stateText: string;
  /** One word, or nothing where it is unknown. */
  cache: string;
  /** Of the last hour's spend, or nothing where that is unknown. */
  share: string;
  needsAction: boolean;
  reason: string;
  action: MoveAction | null;
  isShown: boolean;
  isPinned: boolean;
  /** Where there is one narrow line, the label is sure to be seen, and the brief has the most telling first. */
  label: string;
  brief: string;
  details: Line[];
  /** The figures behind the words. */
  json: object;
}

export interface SessionList {
  answer: string;
  /** The gravest first. */
  sessions: SessionRow[];
  /** Those that a window follows although they were not active lately. */
  earlier: SessionRow[];
  note: string;
}

const LONGEST_LABEL = 22;

interface Viewpoint {
  shownKey?: string;
  pinnedKey?: string;
  leftOut?: number;
}

export function sessionList(standings: Standing[], viewpoint: Viewpoint = {}): SessionList {
  const spend = lastHourSpend(standings);
  const projects = unique(standings.flatMap(({ checkout }) => checkout?.project ?? []));
  const rowsOf = (some: Standing[]): SessionRow[] =>
    some.map((each) => sessionRow(each, placeOf(each, projects), spend.get(each.session.key), viewpoint));
  const sessions = rowsOf(standings.filter(isListed));
  const { leftOut } = viewpoint;
  return {
    answer: answerOf(sessions),
    sessions,
    earlier: rowsOf(standings.filter((each) => !isListed(each))),
    note: leftOut ? `${plural(leftOut, "session")} with older changes ${leftOut === 1 ? "is" : "are"} left out.` : "",
  };
}

/** This workspace's, and under them the others. */
export const sessionGroups = ({ sessions }: SessionList): { title: string; rows: SessionRow[] }[] =>
  [
    { title: "This workspace", rows: sessions.filter(({ isHere }) => isHere) },
    { title: "Elsewhere", rows: sessions.filter(({ isHere }) => !isHere) },
  ].filter(({ rows }) => rows.length);

export interface SessionTable {
  answer: string;
  note: string;
  headings: string[];
  groups: { title: string; rows: (Pick<SessionRow, "key" | "title" | "isShown" | "reason"> & { cells: string[] })[] }[];
}

export function sessionTable(list: SessionList): SessionTable {
  const rowOf = ({ key, title, isShown, reason, ...row }: SessionRow): SessionTable["groups"][0]["rows"][0] => {
    const move = `${row.needsAction ? "⚠ " : ""}${row.headline}`;
    const cells = [move, row.context, row.stateText, row.place, row.agent, row.cache, row.share];
    return { key, title, isShown, reason, cells: cells.map((cell) => cell || "unknown") };
  };
  return {
    answer: list.answer,
    note: list.note,
    headings: ["Session", "Move", "Context", "State", "Project", "Agent", "Cache", "Last hour"],
    groups: sessionGroups(list).map(({ title, rows }) => ({ title, rows: rows.map(rowOf) })),
  };
}

export const needAction = (count: number, noun = "session"): string =>
  `${plural(count, noun)} ${count === 1 ? "needs" : "need"} action`;

function answerOf(rows: SessionRow[]): string {
  if (!rows.length)
    return `No session was active in the last ${duration(LISTED_FOR)}. Prompt a coding agent, and it appears here.`;
  const troubled = rows.filter(({ needsAction }) => needsAction).length;
  const states = (["working", "waiting", "idle"] as const).flatMap((state) => {
    const { length } = rows.filter((row) => row.state === state);
    return length ? `${length} ${state}` : [];
  });
  return `${troubled ? needAction(troubled) : "No session needs action"} (${states.join(", ")}).`;
}

function sessionRow(standing: Standing, place: string, spent: HourSpend | undefined, viewpoint: Viewpoint): SessionRow {
  const { session, check, state, trouble, isHere } = standing;
  const summary = summariseSession(session, check);
  const quietFor = check.now - summary.lastActiveAt;
  const stateText = state === "working" ? state : `${state} ${quietFor < MINUTE ? "<1 min" : duration(quietFor)}`;
  const share = spent ? shareText(spent) : "";
  const reason = reasonText(trouble ?? check.reasons[0], check);
  const isPinned = session.key === viewpoint.pinnedKey;
  const details = [
    { label: "Agent", text: summary.agent },
    { label: "Project", text: dotted([place, standing.folder]) },
    { label: "State", text: stateText },
    { label: "Context", text: dotted([summary.context, check.partial && "still reading"]) },
    { label: "Cache", text: cacheState(check) ?? "unknown" },
    { label: "Last hour", text: spent ? `${share} of all sessions’ tokens` : "unknown" },
  ];
  return {
    ...summary,
    isHere,
    place,
    state,
    stateText,
    cache: cacheWord(check),
    share,
    needsAction: trouble !== undefined,
    reason,
    action: moveAction(check),
    isShown: session.key === viewpoint.shownKey,
    isPinned,
    label: dotted([summary.context, clip(summary.title, LONGEST_LABEL)]),
    brief: dotted([
      isPinned && "pinned",
      trouble && "needs action",
      place,
      stateText,
      summary.headline,
      summary.agent,
      cacheWord(check) && `cache ${cacheWord(check)}`,
      spent?.tokens && `${share} of the last hour`,
    ]),
    details,
    json: jsonOf(standing, summary, reason, spent),
  };
}

const shareText = ({ share }: HourSpend): string => (share > 0 && share < 1 ? "<1%" : percent(share));

const cacheWord = ({ cache }: Check): string => (cache.state === "unknown" ? "" : cache.state);

function placeOf({ checkout, session }: Standing, projects: string[]): string {
  if (!checkout) return "no folder";
  const line = checkout.worktree ?? checkout.branch ?? session.vitals.branch;
  // Agents log "HEAD" where there is no branch.
  return `${distinctName(checkout.project, projects)}${line && line !== "HEAD" ? ` (${line})` : ""}`;
}

/** As much of the end of its path as tells it from the others. */
function distinctName(project: string, projects: string[]): string {
  const ending = (path: string, parts: number): string => path.split(/[\\/]/).slice(-parts).join("/");
  const namesakes = projects.filter((other) => other !== project && fileName(other) === fileName(project));
  let parts = 1;
  while (parts < project.length && namesakes.some((other) => ending(other, parts) === ending(project, parts))) parts++;
  return ending(project, parts) || project;
}

function jsonOf(
  { session, check, folder, checkout, state, trouble, isHere }: Standing,
  { id, title, path, headline, lastActiveAt }: SessionSummary,
  reason: string,
  spent: HourSpend | undefined,
): object {
  const { context, cache, verdict, move, partial } = check;
  return {
    id,
    agent: session.agent.name,
    project: folder ?? null,
    worktree: checkout?.worktree ?? null,
    branch: checkout?.branch ?? session.vitals.branch ?? null,
    here: isHere,
    title,
    path,
    state,
    lastActiveAt,
    context: context && {
      tokens: context.tokens,
      window: context.window,
      percent: context.percent,
      basis: context.basis,
    },
    cache,
    verdict,
    move,
    headline,
    reason,
    needsAction: trouble !== undefined,
    lastHour: spent ?? null,
    partial,
  };
}

export const sessionsJson = ({ sessions }: SessionList): object => ({ sessions: sessions.map(({ json }) => json) });
