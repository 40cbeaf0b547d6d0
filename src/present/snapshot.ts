// What the engine hands to the editor: plain data, already worded, so that no view holds a rule.

import type { Problem } from "../core/errors";
import type { SessionReport } from "../core/report/report";
import type { Check } from "../core/verdict/check";
import type { SessionSummary } from "./check";
import { windowCorrection } from "./context";
import { type CostView, costView } from "./cost";
import { dotted } from "./format";
import type { Meter } from "./meters";
import { metersOf, usedWithoutLimit } from "./meters";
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
import type { VerdictView } from "./verdict";
import { verdictView } from "./verdict";
import { whySections } from "./why";

/** What the status bar needs. It is sent on every change, and the rest only to views that are open. */
export interface Status extends VerdictView {
  text: string;
  meters: Meter[];
  cost: CostView | null;
  session: SessionSummary | null;
  isPinned: boolean;
  sessions: SessionList;
  /** Set while a session that is not on show needs action. */
  others: OthersMark | null;
  /** Null until the session has been read in full. */
  alerts: number | null;
  problems: number;
  demo: boolean;
}

export interface Snapshot {
  now: number;
  status: Status;
  /** Exactly one of these two is set. */
  picker: PickerView | null;
  noSession: NoSessionView | null;
  sessions: SessionTable;
  /** The arithmetic behind the verdict. */
  why: Section[];
  /** Offered where a warning rests on a window that is only assumed. */
  windowCorrection: string | null;
  plan: PlanView | null;
  /** Shown where no limit is known. */
  used: string | null;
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
  looked: Search;
  demo: boolean;
}

export function snapshotOf(facts: WindowFacts): Snapshot {
  const { check, sessions, detail, historyAt, scanning, problems } = facts;
  const { now, capacity, context } = check;
  const shown = [...sessions.sessions, ...sessions.earlier].find(({ isShown }) => isShown) ?? null;
  return {
    now,
    status: {
      ...verdictView(check),
      text: dotted([shown?.isPinned && "Pinned", statusBarText(check, detail?.report.throughput)]),
      meters: metersOf(check),
      cost: costView(check),
      session: shown,
      isPinned: shown?.isPinned ?? false,
      sessions,
      others: othersMark(sessions),
      alerts: detail?.report.alerts.length ?? null,
      problems: problems.length,
      demo: facts.demo,
    },
    picker: shown && pickerView(shown, sessions, now),
    noSession: shown ? null : noSessionView(facts.looked),
    sessions: sessionTable(sessions),
    why: whySections(check),
    windowCorrection: shown && context && windowCorrection(context),
    plan: capacity && planView(capacity, context),
    used: usedWithoutLimit(check),
    session: detail?.view ?? null,
    historyAt,
    scanning,
    problems,
  };
}
