// What the History tab is asked to show, and the question that each of its controls leads to.
import type { Period, PeriodName } from "./period";
import { type Arrangement, type Filter, type Grouping, isTimeUnit } from "./usage-report";

type Keys = NonNullable<Filter["within"]>;

/** A row that the user opened, and how the table was grouped when they did. */
export interface Opened extends Omit<Arrangement, "measure"> {
  keys: Keys;
}

export interface HistoryQuestion extends Arrangement {
  /** A name moves on with the calendar. With neither, it is the shortest usual period that has any spend. */
  period?: PeriodName | Period;
  /** The outermost first. */
  opened: Opened[];
  /** How many rows to list. */
  rows: number;
}

const ROWS = { atFirst: 15, more: 100 };

export const FIRST_QUESTION: HistoryQuestion = { by: "project", opened: [], rows: ROWS.atFirst };

export const keysOpened = ({ opened }: HistoryQuestion): Keys => Object.assign({}, ...opened.map(({ keys }) => keys));

const changed = (question: HistoryQuestion, change: Partial<HistoryQuestion>): HistoryQuestion => ({
  ...question,
  rows: ROWS.atFirst,
  ...change,
});

export const withMoreRows = (question: HistoryQuestion): HistoryQuestion => ({
  ...question,
  rows: question.rows + ROWS.more,
});

export const regrouped = (question: HistoryQuestion, by: Grouping, thenBy?: Grouping): HistoryQuestion =>
  changed(question, { by, thenBy: thenBy === by ? undefined : thenBy });

/** A group opens to its sessions, and a session to its models. */
export function opening(question: HistoryQuestion, keys: Keys): HistoryQuestion {
  const { by, thenBy, opened } = question;
  return changed(question, {
    opened: [...opened, { keys, by, thenBy }],
    by: keys.session === undefined ? "session" : "model",
    thenBy: undefined,
  });
}

/** As it was before the row at that depth was opened. */
export function backTo(question: HistoryQuestion, depth: number): HistoryQuestion {
  const from = question.opened[depth];
  return from
    ? changed(question, { opened: question.opened.slice(0, depth), by: from.by, thenBy: from.thenBy })
    : question;
}

/** An opened project stays open in another period. A day or a session would not be in it. */
export function inPeriod(question: HistoryQuestion, period: HistoryQuestion["period"]): HistoryQuestion {
  const isDated = (grouping: string): boolean => grouping === "session" || isTimeUnit(grouping as Grouping);
  const depth = question.opened.findIndex(({ keys }) => Object.keys(keys).some(isDated));
  return changed(backTo(question, depth), { period });
}
