// What a window of the editor has beyond the API: a session on show, events, and the demo.

import type { HistoryQuestion } from "../../core/usage/history-question";
import type { NoticePlace } from "../../core/verdict/notices";
import type { Purpose } from "../../engine/live/loop";
import type { MachineOptions } from "../../engine/machine/machine";
import type { HistoryView } from "../../present/history";
import type { NoticeView } from "../../present/notices";
import type { PastReportView } from "../../present/past-report";
import type { Status } from "../../present/snapshot";
import type { Api, PlanSource } from "../contract";

export interface Configuration {
  machine: MachineOptions;
  roots: string[];
  isTrusted?: boolean;
  /** The user's own settings, for the command line. Null removes one. */
  mirrored: Record<string, unknown>;
  purpose?: Purpose;
}

export type WindowNotice = NoticeView & { place: NoticePlace };

export interface WindowEvents {
  onStatus(status: Status): void;
  /** As JSON, which the extension host passes on to its views without reading. */
  onSnapshot(json: string): void;
  onNotice(notice: WindowNotice): void;
}

interface WindowActions {
  configure(configuration: Configuration, pinned?: string): Promise<void>;
  /** Snapshots are sent only while a view is open. */
  setViewed(isViewed: boolean): Promise<void>;
  /** Until the next prompt in this workspace. */
  show(key: string): Promise<void>;
  /** With no key, the window follows the prompts. */
  pin(key: string | undefined): Promise<void>;
  /** Makes a file the work to come or, with nothing, goes back to the session's own plan. */
  choosePlan(plan: PlanSource | undefined): Promise<void>;
  /** Takes the larger window that the session on show may have, in place of the assumed one. */
  useLargerWindow(): Promise<void>;
  /** Of all windows, one gets true. */
  claimNotice(key: string): Promise<boolean>;
  /** Resolves once all that has been spent so far is counted. */
  refreshHistory(): Promise<void>;
  saveExport(path: string, content: string): Promise<void>;
  /** At once, it stands at its end. */
  playDemo(isAtOnce?: boolean): Promise<void>;
  stopDemo(): Promise<void>;
  shutDown(): Promise<void>;
}

/** What the History tab shows for a question, or the route log of the session on show. */
export type ExportQuestion = { format: "csv" | "json"; of: HistoryQuestion } | { format: "jsonl" };

export interface ExportedFile {
  name: string;
  content: string;
}

interface WindowQueries {
  /** Nothing is written. */
  exportOf(question: ExportQuestion): Promise<ExportedFile>;
  /** Whether a notice that was sent is still true. One that is not is sent again if it becomes so. */
  noticeHolds(key: string): Promise<boolean>;
  /** Null until the ledger has first been read. */
  history(question?: Partial<HistoryQuestion>): Promise<HistoryView | null>;
  /** The answer to the last question that was given. */
  historyOnShow(): Promise<HistoryView | null>;
  /** The session on show stays as it is. */
  pastReport(id: string): Promise<PastReportView>;
  /** The plan that the session on show wrote or last read, if it is a file. */
  planPath(): Promise<string | undefined>;
}

export type WindowApi = Api & WindowActions & WindowQueries;
