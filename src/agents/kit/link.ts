// What an agent that can be connected to Leeway provides, beyond its files.
import type { Action, EventBody } from "../../core/events";
import type { StartHook } from "../../core/handoff/resuming";
import type { HomeFolder, Source } from "./agent";
import { entries, type Json, list, optional, text } from "./json";

export interface Link {
  /** What connecting adds to the agent's settings. */
  additions(home: HomeFolder, launcher: Launcher): Addition[];
  /** The folder that the agent makes as a lock while it rewrites one of those files. */
  lock?(home: HomeFolder): string;
  /** What the user gains, and what is left for them to do. */
  afterwards(hasTools: boolean): string;
  hooks?: Hooks;
  readStatusLine?(payload: Json, home: HomeFolder): AgentCall | undefined;
  /** Who is calling an MCP tool, as far as the request's metadata and the server's environment say. */
  callerOf?(meta: Json | undefined, home: HomeFolder): Caller;
}

/** Paths that stay the same when Leeway is updated. */
export interface Launcher {
  path: string;
  /** Runs the launcher from a shell. */
  command: string;
  isForWindows: boolean;
  /** A module whose `start(api, agent)` runs Leeway's extension inside pi. */
  extension: string;
}

export type Addition =
  | ({ file: string } & JsonAddition)
  | { file: string; kind: "toml-table"; name: string; lines: string[] }
  | { file: string; kind: "file"; content: string };

export type JsonAddition =
  /** One more item of the list at `at`. */
  | { kind: "item"; at: string[]; value: unknown }
  /** A property, unless the user has one of that name. */
  | { kind: "property"; at: string[]; value: unknown }
  | CommandAddition;

/** A property with a `command`. If the user has one, theirs is made to run Leeway as well. */
export interface CommandAddition {
  kind: "command";
  at: string[];
  value: unknown;
  wrap(command: string): string;
  /** The command without Leeway's part. Undefined if none of it is the user's. */
  unwrap(command: string): string | undefined;
}

export interface Caller {
  session?: string;
  call?: string;
  /** The session that started the server, which may have been replaced since. */
  startedBy?: string;
}

/** An agent calling Leeway about one of its sessions. */
export interface AgentCall {
  session: string;
  cwd: string;
  /** Absent until the agent has said where its transcript is. */
  source?: Source;
  /** What no transcript shows. */
  observed: EventBody[];
}

export interface HookCall extends AgentCall {
  event: string;
  turn: string;
  /** What the agent is about to do. */
  action?: Action;
  /** Who would hear an answer to this event. */
  reaches: { agent: boolean; user: boolean };
  /** Set between turns: a session begins with an empty context, the user is sending a prompt, or the agent has finished. */
  moment?: "start" | "prompt" | "turn-end";
}

export interface HookReply {
  toAgent?: string;
  toUser?: string;
  /** Why the user should be asked before the action goes ahead. */
  question?: string;
  /** Why the prompt is not sent. */
  heldBecause?: string;
}

export interface Hooks {
  read(payload: Json, home: HomeFolder): HookCall | undefined;
  answer(reply: HookReply, call: HookCall): object;
  /** Whether a session that starts or is cleared in this folder would call Leeway. */
  atStart?(home: HomeFolder, launcher: Launcher, cwd: string): StartHook;
  /** The agent cannot put a question to the user, so the call is held back once and passes when it is repeated. */
  holdsInsteadOfAsking?: boolean;
}

export const shellQuoted = (text: string): string => `'${text.replaceAll("'", `'\\''`)}'`;

/** Release 0.1.0 kept its launcher inside the editor's Snap, and such an entry must still be removable. */
export const withoutSnap = (source: string): string =>
  source.replace(/\/snap\/[^/]+\/[^/]+(?=\/\.local\/share\/leeway\/)/g, "");

/** Leeway's own entries are those that name its launcher, which shell quoting may have cut at an apostrophe. */
export const namesLauncher = (launcher: string, source: string): boolean => {
  const plain = (text: string): string => withoutSnap(text).replace(/['"\\/]/g, "");
  return plain(source).includes(plain(launcher));
};

const HOOK_TIMEOUT_SECONDS = 10;

// Claude Code's form of hooks, which Codex has taken over.

/** A session that is resumed, forked or compacted already knows its work. */
export const FRESH_STARTS = "startup|clear";

/** By event: the tools or the kinds of start that it is wanted for, or "" for all. */
export const commonHooks = (file: string, { command }: Launcher, events: Record<string, string>): Addition[] =>
  Object.entries(events).map(([event, matcher]) => ({
    file,
    kind: "item",
    at: ["hooks", event],
    value: {
      ...(matcher && { matcher }),
      hooks: [{ type: "command", command: `${command} hook`, timeout: HOOK_TIMEOUT_SECONDS }],
    },
  }));

/** Where Leeway's hook stands among those for a session's start, as `GROUP:HOOK`, or else why it is not there. */
export function findStartHook(
  settings: Json | undefined,
  { path }: Launcher,
): { place: string } | Extract<StartHook, "outdated" | "unconnected"> {
  const indexIn = (group: Json): number =>
    list(group.hooks).findIndex(({ command }) => namesLauncher(path, text(command)));
  const isOwn = (group: Json): boolean => indexIn(group) >= 0;
  const groups = list(settings?.hooks?.SessionStart);
  const own = groups.find(isOwn);
  if (own) return { place: `${groups.indexOf(own)}:${indexIn(own)}` };
  return entries(settings?.hooks).some(([, others]) => list(others).some(isOwn)) ? "outdated" : "unconnected";
}

export function commonCall(payload: Json): Omit<HookCall, "observed"> | undefined {
  const [event, session] = [text(payload.hook_event_name), text(payload.session_id)];
  if (!session || !/^(SessionStart|UserPromptSubmit|(Pre|Post)ToolUse|Stop)$/.test(event)) return undefined;
  // A subagent has a context of its own, and context added at Stop costs one more model call.
  const isMain = !payload.agent_id;
  const moment = momentOf(event, payload);
  const reaches = {
    agent: isMain && event !== "Stop",
    user: isMain && (event !== "SessionStart" || moment === "start"),
  };
  return {
    event,
    session,
    reaches,
    moment,
    cwd: text(payload.cwd),
    turn: optional(payload.prompt_id ?? payload.turn_id) ?? "",
  };
}

function momentOf(event: string, { source, prompt }: Json): HookCall["moment"] {
  if (event === "SessionStart") return FRESH_STARTS.split("|").includes(text(source)) ? "start" : undefined;
  // A background task's notice also comes as a prompt, in tags.
  if (event === "UserPromptSubmit")
    return /^<[\w-]+-(notification|message)\b/.test(text(prompt)) ? undefined : "prompt";
  return event === "Stop" ? "turn-end" : undefined;
}

export function commonAnswer(
  { toAgent, toUser, question, heldBecause }: HookReply,
  { event }: HookCall,
  decision: "ask" | "deny",
): object {
  if (heldBecause) return { decision: "block", reason: heldBecause };
  const specific = {
    additionalContext: toAgent,
    ...(question && { permissionDecision: decision, permissionDecisionReason: question }),
  };
  return {
    systemMessage: toUser,
    hookSpecificOutput: toAgent || question ? { hookEventName: event, ...specific } : undefined,
  };
}
