// What the engine hands to the editor: plain data, already worded, so that no view holds a rule.

import type { Problem } from "../core/errors";
import type { SessionReport } from "../core/report/report";
import type { Spend } from "../core/usage/usage-report";
import type { Check } from "../core/verdict/check";
import type { SessionSummary } from "./check";
import { windowCorrection } from "./context";
import { type Figures, figuresOf } from "./figures";
import { dotted } from "./format";
import type { NoSessionView, Search } from "./no-session";
import { noSessionView } from "./no-session";
import type { OthersMark, PickerView } from "./picker";
import { othersMark, pickerView } from "./picker";
import type { PlanView } from "./plan-view";
import { planView } from "./plan-view";
import type { Section } from "./sections";
import type { SessionView } from "./session-view";
import { type SessionList, type SessionTable, sessionTable } from "./sessions";
import { statusBarText } from "./status-line";
import { tooltipOf } from "./tooltip";
import type { VerdictView } from "./verdict";
import { furtherAdvice, verdictView } from "./verdict";
import { whySections } from "./why";

/** What the status bar needs. It is sent on every change, and the rest only to views that are open. */
export interface Status extends VerdictView {
  text: string;
  tooltip: string;
  session: SessionSummary | null;
  isPinned: boolean;
  sessions: SessionList;
  /** Set while a session that is not on show needs action. */
  others: OthersMark | null;
  /** Null until the session has been read in full. */
  alerts: number | null;
  demo: boolean;
}

export interface Snapshot {
  now: number;
  status: Status;
  /** Exactly one of these two is set. */
  picker: PickerView | null;
  noSession: NoSessionView | null;
  /** With no session, only a limit can call for an answer. */
  hasAnswer: boolean;
  advice: string | null;
  figures: Figures;
  sessions: SessionTable;
  /** The arithmetic behind the verdict. */
  why: Section[];
  /** Offered where a warning rests on a window that is only assumed. */
  windowCorrection: string | null;
  plan: PlanView | null;
  session: SessionView | null;
  /** Changes whenever the history does, which a view then asks for. Null until it is first read. */
  historyAt: number | null;
  scanning: { done: number; total: number } | null;
  problems: Problem[];
}

export interface ShownDetail {
  report: SessionReport;
  view: SessionView;
}

/** What a window knows at one moment. */
interface WindowFacts extends Pick<Snapshot, "historyAt" | "scanning" | "problems"> {
  /** Of the session on show, or of the project if there is none. */
  check: Check;
  sessions: SessionList;
  /** Once the session on show has been read in full. */
  detail?: ShownDetail;
  /** All that the session on show has spent, once the ledger has it. */
  spend?: Spend;
  looked: Search;
  demo: boolean;
}

export function snapshotOf(facts: WindowFacts): Snapshot {
  const { check, sessions, detail, historyAt, scanning, problems } = facts;
  const { now, capacity, context } = check;
  const shown = [...sessions.sessions, ...sessions.earlier].find(({ isShown }) => isShown) ?? null;
  const figures = figuresOf(check, facts.spend);
  const hasSubagentAtWork = detail?.report.routes.some(({ status }) => status === "running") ?? false;
  return {
    now,
    status: {
      ...verdictView(check),
      text: dotted([shown?.isPinned && "Pinned", statusBarText(check, detail?.report.throughput)]),
      tooltip: tooltipOf(check, figures, shown, problems.length),
      session: shown,
      isPinned: shown?.isPinned ?? false,
      sessions,
      others: othersMark(sessions),
      alerts: detail?.report.alerts.length ?? null,
      demo: facts.demo,
    },
    picker: shown && pickerView(shown, sessions, hasSubagentAtWork),
    noSession: shown ? null : noSessionView(facts.looked),
    hasAnswer: check.verdict !== "unknown" && (shown !== null || check.verdict !== "go"),
    advice: furtherAdvice(check),
    figures,
    sessions: sessionTable(sessions),
    why: whySections(check),
    windowCorrection: shown && context && windowCorrection(context),
    plan: capacity && planView(capacity, context),
    session: detail?.view ?? null,
    historyAt,
    scanning,
    problems,
  };
}
