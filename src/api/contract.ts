// Everything that the editor, the command line and the MCP server can ask or do. Each is put together once.

import type { Capacity } from "../core/context/capacity";
import type { Range } from "../core/estimate/range";
import type { Handoff } from "../core/handoff/handoff";
import type { SavedHandoff } from "../core/handoff/resuming";
import type { SessionReport } from "../core/report/report";
import type { RouteAnswer } from "../core/routing/advisor";
import type { SignalCounts } from "../core/session/signal-counts";
import type { Period } from "../core/usage/period";
import type { Arrangement } from "../core/usage/usage-report";
import type { Check } from "../core/verdict/check";
import type { Direction } from "../engine/connections/changes";
import type { ConnectableAgent, Connection } from "../engine/connections/connection";
import type { SessionSummary } from "../present/check";
import type { Diagnostics } from "../present/diagnostics";
import type { SavingsView } from "../present/savings";
import type { SessionList, SessionRow } from "../present/sessions";
import type { UsageAnswer } from "../present/usage";

/** With neither, the question is about the current session: the latest here, the one on show, or the caller. */
export interface AboutSession {
  /** A path, or else a session's id. */
  transcript?: string;
  /** A key such as `codex:0190…`. */
  session?: string;
}

export interface PlanSource {
  path: string;
  /** Where an editor has newer content than the file. */
  text?: string;
}

export interface CheckQuestion extends AboutSession {
  /** Either of these is the work to come, in place of the session's own plan. */
  plan?: PlanSource;
  tasks?: number;
  /** For a user with no transcript. */
  signals?: Partial<SignalCounts>;
  /** Judge the user's own limits by the ledger as it stands. */
  skipLedger?: boolean;
}

export interface CheckAnswer {
  check: Check;
  session: SessionSummary | null;
}

export interface Estimate {
  skipped?: number;
  tokens: Range;
  /** In the order in which they were given. */
  parts: Range[];
  model?: string;
  /** In percent of the room that is left in the current session. */
  shareOfRoom?: number;
}

export interface EstimateQuestion {
  /** Among several files, one that is not text is passed over. */
  skipsBinary?: boolean;
  parts: ({ text: string } | { path: string })[];
  /** A model's id, or the current session, whose model and room are then used. */
  countAs?: { model: string } | "session";
}

/** A part of the history. */
export interface Selection extends Period {
  /** A folder, or the end of one project's path, such as `shop`. */
  project?: string;
}

export interface SavingsQuestion extends Selection {
  /** One row of History, without the folders below it. */
  projectKey?: string;
}

export interface Queries {
  check(question: CheckQuestion): Promise<CheckAnswer>;
  /** Every session on the machine that was active in the last few hours. */
  sessions(): Promise<SessionList>;
  /** Those of them that need action, apart from one. It is quick enough for every check. */
  troubleBeside(question: { session?: string }): Promise<SessionRow[]>;
  report(question: AboutSession & { alertInterval?: number }): Promise<SessionReport>;
  /** Of the named plan, or else of the one that the session is working from. */
  waves(question: { plan?: PlanSource; size?: number }): Promise<Capacity>;
  /** Nothing is written. `notes` are the agent's own, and `reserved` the paths that other previews mean to take. */
  handoff(question: AboutSession & { plan?: PlanSource; notes?: string; reserved?: string[] }): Promise<Handoff>;
  /** `listedModels` are the ids that the editor offers. */
  route(question: { request: unknown; listedModels?: string[] }): Promise<RouteAnswer>;
  usage(question: Arrangement & Selection & { agent?: string }): Promise<UsageAnswer>;
  /** The habits that cost most. */
  savings(question: SavingsQuestion): Promise<SavingsView>;
  estimate(question: EstimateQuestion): Promise<Estimate>;
  diagnostics(): Promise<Diagnostics>;
  connectableAgents(): Promise<ConnectableAgent[]>;
}

export interface Actions {
  /** The count holds for that session everywhere. With none, an earlier one is cleared. */
  setTasksLeft(change: AboutSession & { tasks?: number }): Promise<void>;
  /** It no longer counts as needing action, until it is prompted again. */
  dismiss(change: AboutSession): Promise<void>;
  /** A name that has been taken since the preview gives way to the next. The folder's next session is given the checkpoint. */
  saveHandoff(handoff: Handoff): Promise<SavedHandoff>;
  /** Only shows the change, unless `apply` is set. */
  changeConnection(change: {
    agent: string;
    direction: Direction;
    apply: boolean;
  }): Promise<Connection & { outcome: string }>;
}

export type Api = Queries & Actions;

export type { Connection, Direction };
