// What an agent's folder provides. Agents say where their files are and what the records mean; the engine does the I/O.
import type { Preset } from "../../core/dispatch/vocabulary";
import type { Emit, EventBody, SessionEvent } from "../../core/events";
import type { Revelations } from "../../core/session/revelations";
import type { CompactCommand } from "../../core/session/session";
import type { WindowRules } from "../../core/session/window-rules";
import type { Json } from "./json";
import type { Link } from "./link";
import type { SettingsParser } from "./settings-text";

export interface Agent {
  name: string;
  label: string;
  typicalFixedPrompt: number;
  omitsToolResults?: boolean;
  /** Any of its sessions may have made requests that left no trace. */
  omitsRequests?: boolean;
  /** The ids of the models that its subscription pays for, as against local ones or those of other makers. */
  subscribedModels?: RegExp;
  /** Why its history is empty, for an agent whose files hold no usage. */
  whyNoUsage?: string;
  formats: Record<string, Format>;
  /** Raise it when a change to the readers changes any response, and users' ledgers are corrected. It starts at 1. */
  readerRevision?: number;
  /**
   * Whether a log's spend can be told without the older logs beside it, judging by its reader's state. Without this,
   * none of the agent's old files is left out of a recent period.
   */
  standsAlone?(state: unknown): boolean;
  /** Where it keeps its files. With none of them present, nothing else is called. */
  roots(home: HomeFolder): string[];
  ownFolder?: OwnFolder;
  /** Every source that may hold spend. */
  history(home: HomeFolder): Source[];
  /** The main source of each session that was started in the workspace, which may be `EVERYWHERE`. */
  sessions(home: HomeFolder, workspace: Workspace): Source[];
  /** Folders in which a new session of the workspace, or a new subagent of one of these, would appear. */
  watched(home: HomeFolder, workspace: Workspace, sessions: Source[]): string[];
  /** The source that a named file is, if its opening records are this agent's. */
  recognise(path: string, opening: Json[], home: HomeFolder): Source | undefined;
  /** Further sources on the main conversation, such as a title or a meter. */
  sideSources(main: Source, home: HomeFolder): Source[];
  subagents(main: Source, home: HomeFolder): Source[];
  windowRules(session: SessionFacts, home: HomeFolder): WindowRules;
  presets(home: HomeFolder, projects: string[]): Preset[];
  /** The folder that every later session loads, with its MEMORY.md. */
  memoryFolder?(main: Source): string;
  /** The terminal command that starts a new session. */
  command?: string;
  compaction?: CompactCommand;
  link?: Link;
}

/** Each sign-in has a folder of its own. */
export const signInFolder = ({ agent, home }: { agent: Agent; home: HomeFolder }): string =>
  agent.roots(home)[0] ?? agent.name;

/** If a folder is the agent's own, the home folder and the variables with which the agent would use it. */
export type OwnFolder = (folder: string, disk: HomeFolder) => Partial<Pick<HomeFolder, "path" | "env">> | undefined;

export interface SessionFacts extends Revelations {
  model: string;
  /** The log shows the model as it was asked for, with any choice of a larger window. */
  isAsRequested?: boolean;
  provider?: string;
  /** The agent put a price on the latest response. */
  isBilled?: boolean;
  /** The log has the agent's own figure for this model's window. */
  reportsWindow?: boolean;
  /** The model's window in a general catalog. */
  catalog?: number;
  version?: string;
  cwd?: string;
}

export interface Source {
  format: string;
  path: string;
  /** The session's id, where the listing knows it. It also selects the session's part of a shared file or database. */
  session: string;
  /** The subagent whose log this is. */
  thread?: string;
  /** The folder that the session was started in, where the listing can tell. */
  cwd?: string;
  /** When the session last changed, where the file's own time does not say. */
  changedAt?: number;
  /** The opening parts of other logs that this one continues, oldest first. */
  continues?: { path: string; bytes: number }[];
}

export type Format = LogFormat<never> | DocumentFormat | QueryFormat;

export interface Reading {
  source: Source;
  emit: Emit;
  /** Only identity, responses and subscription limits are wanted, so the rest may be skipped. */
  usageOnly: boolean;
  /** The events that only a handoff needs are wanted too. They are many, or hold words that no saved state may. */
  forHandoff?: boolean;
  /** For a log whose records a database completes. It gives nothing where that cannot be read. */
  query?<T>(path: string, ask: (database: Database) => T): T | undefined;
}

export type Say = (event: EventBody) => void;

export const sayAt =
  ({ emit }: Reading, time: number, thread?: string): Say =>
  (body) => {
    const event = body as SessionEvent;
    event.time = time;
    event.thread = thread;
    emit(event);
  };

/** JSON lines, only ever appended to. `State` is plain JSON. */
export interface LogFormat<State> {
  kind: "log";
  start(): unknown;
  read(record: Json, state: State, reading: Reading): void;
  /** Every line that usage needs holds one of these. */
  markers: string[];
}

export const logFormat = <State>(
  format: Omit<LogFormat<State>, "kind" | "start"> & { start(): State },
): LogFormat<State> => ({ kind: "log", ...format });

/** A file that is replayed whole when it changes: one JSON value, JSON lines that edit each other, or text. */
export interface DocumentFormat {
  kind: "document" | "journal" | "text";
  read(document: Json, reading: Reading): void;
}

export interface QueryFormat {
  kind: "query";
  /** The database holds one figure and overwrites it, so each reading is added to those seen before. */
  keepsOnlyLatest?: boolean;
  /** A cheap value that changes whenever `read` would give something new. */
  revision(database: Database, source: Source): unknown;
  read(database: Database, reading: Reading): void;
}

export interface Database {
  rows(sql: string, ...parameters: (string | number)[]): Iterable<Json>;
  /** Empty for a table that does not exist. */
  columns(table: string): string[];
}

export interface Workspace {
  folders: string[];
  /** It has no folders and contains every session, even one whose folder is unknown. */
  everywhere?: boolean;
  contains(path: string | undefined): boolean;
  /** A transcript that is not wanted, so the listing need not open it. */
  skips?(path: string): boolean;
}

export const EVERYWHERE: Workspace = { folders: [], everywhere: true, contains: () => true };

export type SystemPlaces = Record<"linux" | "darwin" | "win32", string>;

/** A home folder, read-only. What cannot be read is reported by the engine and looks absent here. */
export interface HomeFolder {
  path: string;
  env: Record<string, string | undefined>;
  /** How many reads have failed, for a caller that must know whether a listing is whole. */
  readonly failures: number;
  /** The `User` folders of the editors that are installed. */
  editorFolders(): string[];
  exists(path: string): boolean;
  changedAt(path: string): number;
  folders(parent: string, isWanted?: (name: string) => boolean): string[];
  /** Files in a folder, and down to `depth` levels below it. */
  files(folder: string, depth?: number): string[];
  text(path: string): string | undefined;
  /** Whether a file of any size has one of these in it. */
  holds(path: string, texts: string[]): boolean;
  /** An index, a catalog or an editor's settings, as far as it can be read. */
  json(path: string): Json | undefined;
  /** An agent's settings. A file that `parse` refuses is reported, and looks absent. */
  settings(path: string, parse: SettingsParser): Json | undefined;
  /** A folder outside any home, given for each platform. Nothing for a home that may be another system's. */
  systemFolder(places: SystemPlaces): string | undefined;
  /** The first thing that `pick` finds in a log's opening records. It is remembered, since openings never change. */
  opening<T>(path: string, pick: (record: Json) => T | undefined, mostLines?: number): T | undefined;
  /** The last thing that `pick` finds in a log's closing records. It too is remembered, so it must be a lasting fact. */
  ending<T>(path: string, pick: (record: Json) => T | undefined): T | undefined;
  /** `owner` names the agent in the message, if the database cannot be read. */
  query<T>(path: string, owner: string, ask: (database: Database) => T): T | undefined;
}
