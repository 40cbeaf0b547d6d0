// The contract between the extension host and a page. A page is told of the present, and asks for anything else.

import type { HistoryQuestion } from "../../core/usage/history-question";
import type { WindowApi } from "./contract";

export type Tab = "context" | "steps" | "routes" | "sessions" | "history";
export type PagePart = Tab | "why" | "waves";

export interface PageEvents {
  onSnapshot(json: string): void;
  onReveal(part: PagePart): void;
}

export const VIEW_COMMANDS = [
  "handOff",
  "selectSession",
  "setBudget",
  "planWaves",
  "routeTask",
  "copySummary",
  "export",
  "playDemo",
  "stopDemo",
  "showDiagnostics",
  "checkSession",
  "dropPlan",
  "useLargerWindow",
] as const;
export type ViewCommand = (typeof VIEW_COMMANDS)[number];

/** None of them opens a path that it is given, or writes anything outside Leeway's folder. */
export const PAGE_QUERIES = ["history", "refreshHistory", "pastReport", "sessions", "savings"] as const;

export interface PageApi extends Pick<WindowApi, (typeof PAGE_QUERIES)[number]> {
  /** The page can receive events. */
  ready(): void;
  run(command: ViewCommand): void;
  copy(text: string): void;
  openTranscript(line: number): void;
  showSession(key: string): void;
  openPastReport(id: string): void;
  exportHistory(question: HistoryQuestion): void;
  markAlertsSeen(): void;
}
