// The contract between the extension host and a page. A page is told of the present, and asks for anything else.

import type { PastSessionView } from "../../present/history";
import type { WindowApi } from "./contract";

export type Tab = "steps" | "context" | "routes" | "history";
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

/** None of them takes a path, or writes anything outside Leeway's folder. */
export const PAGE_QUERIES = ["usage", "history", "sessions", "savings"] as const;

export interface PageApi extends Pick<WindowApi, (typeof PAGE_QUERIES)[number]> {
  /** The page can receive events. */
  ready(): void;
  run(command: ViewCommand): void;
  copy(text: string): void;
  openTranscript(line: number): void;
  openPast(session: NonNullable<PastSessionView["opens"]>): void;
  markAlertsSeen(): void;
}
