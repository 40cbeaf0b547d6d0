// What an agent that can be connected to Leeway provides, beyond its files.
import type { Action, EventBody } from "../../core/events";
import type { HomeFolder, Source } from "./agent";
import { type Json, optional, text } from "./json";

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
  /** Set between turns: the user is sending a prompt, or the agent has finished. */
  moment?: "prompt" | "turn-end";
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
  /** The agent cannot put a question to the user, so the call is held back once and passes when it is repeated. */
  holdsInsteadOfAsking?: boolean;
}

export const shellQuoted = (text: string): string => `'${text.replaceAll("'", `'\\''`)}'`;

const HOOK_TIMEOUT_SECONDS = 10;

// Claude Code's form of hooks, which Codex has taken over.

/** By event: the tools that it is wanted for, or "" for all. */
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

export function commonCall(payload: Json): Omit<HookCall, "observed"> | undefined {
  const [event, session] = [text(payload.hook_event_name), text(payload.session_id)];
  if (!session || !/^(SessionStart|UserPromptSubmit|(Pre|Post)ToolUse|Stop)$/.test(event)) return undefined;
  // A subagent has a context of its own, and context added at Stop costs one more model call.
  const isMain = !payload.agent_id;
  const reaches = { agent: isMain && event !== "Stop", user: isMain && event !== "SessionStart" };
  // A background task's notice also comes as a prompt, in tags.
  const isTyped = event === "UserPromptSubmit" && !/^<[\w-]+-(notification|message)\b/.test(text(payload.prompt));
  return {
    event,
    session,
    reaches,
    moment: isTyped ? "prompt" : event === "Stop" ? "turn-end" : undefined,
    cwd: text(payload.cwd),
    turn: optional(payload.prompt_id ?? payload.turn_id) ?? "",
  };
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
