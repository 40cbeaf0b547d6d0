// The contract between the extension host and a webview. Down go whole snapshots; up come requests.
import type { PastSession } from "../core/usage/overview";

export type Tab = "steps" | "context" | "routes" | "history";

export type Part = Tab | "why" | "waves";

export type ToView = { type: "snapshot"; json: string } | { type: "reveal"; part: Part };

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
] as const;
export type ViewCommand = (typeof VIEW_COMMANDS)[number];

export type FromView =
  | { type: "ready" }
  | { type: "command"; name: ViewCommand }
  | { type: "copy"; text: string }
  | { type: "open-transcript"; line: number }
  | { type: "open-past"; session: Pick<PastSession, "agent" | "id" | "project"> }
  | { type: "alerts-seen" };
