import type { Usage } from "./tokens";

/** What every agent's records become. `time` is epoch milliseconds, or 0 where the log has none. */
export type SessionEvent = {
  time: number;
  /** The subagent that this happened in, when it shares a source with the main conversation. */
  thread?: string;
} & EventBody;

export type Emit = (event: SessionEvent) => void;
export type EventOf<Kind extends SessionEvent["kind"]> = Extract<SessionEvent, { kind: Kind }>;

export type EventBody =
  /** `subagent` says that the whole source is a subagent's, and `session` is then its parent's. */
  | { kind: "identity"; session?: string; cwd?: string; version?: string; branch?: string; subagent?: boolean }
  /** The session now belongs, as a whole, to another project. */
  | { kind: "moved"; cwd: string }
  | { kind: "title"; title: string; byUser?: boolean }
  /** `asRequested` says that the log shows what was asked for, with any choice of a larger window. */
  | { kind: "model"; model: string; asRequested?: boolean }
  /**
   * `typed` is what the user typed, without what the agent or the editor wraps around it. A reader that held the prompt
   * back gives its `measures`, since a reading that was resumed meanwhile no longer has the words.
   */
  | { kind: "prompt"; text: string; typed: string; images?: number; measures?: PromptMeasures }
  /**
   * Text that entered the context as no prompt, and unasked by the agent. `typed` is the part that the user wrote.
   * `mayBeHook` says that it came the way that a hook's context does.
   */
  | { kind: "injected"; text: string; label: string; summary?: boolean; typed?: string; mayBeHook?: boolean }
  /** A piece of the fixed prompt that the user can change. The context's figures include it already. */
  | { kind: "fixed-part"; part: FixedPart; text: string }
  | { kind: "request" }
  | ModelResponse
  /** The agent's own total for one model, over the session so far with its subagents. `cost` is in dollars. */
  | { kind: "running-total"; model: string; usage: Usage; cost?: number }
  | { kind: "reply"; text: string }
  /** `inherited` marks a fork's copy of a call that another session made. */
  | { kind: "call"; id: string; action: Action; input: string; inherited?: boolean }
  | ToolResult
  /** `stoppedBy` is set where the agent did not end the turn itself. */
  | { kind: "turn-end"; stoppedBy?: "user" | "error" }
  /** For a handoff: the conversation has come as far as the record with this id, unless that lies `beside` another. */
  | { kind: "place"; id: string; beside?: string }
  /** For a handoff: it goes on from a place, which may be an earlier one, or from before its latest prompts. */
  | { kind: "go-on-from"; place: string }
  | { kind: "undo"; prompts: number }
  /** For a handoff: all that the user has typed ahead, and the agent has not yet been given. */
  | { kind: "queue"; prompts: string[] }
  | { kind: "context"; tokens: number; estimated?: boolean }
  | { kind: "window"; tokens: number; byUser?: boolean }
  /** The agent's own word on when the provider's prompt cache expires. */
  | { kind: "cache"; expiresAt: number }
  /** The user changed something besides the model that the cache depends on, such as the effort. */
  | { kind: "cache-in-doubt" }
  /** How many tasks the user says are left. With no count, they take back the count, or else their chosen plan. */
  | { kind: "tasks-left"; count?: number }
  /** The file that the user chose as the session's plan. It ends a count of tasks. With no path, they take it back. */
  | { kind: "plan-chosen"; path?: string }
  /** The agent's percentage is of a size in this range. `whole` is the model's window. */
  | { kind: "window-range"; least: number; most: number; whole: number }
  /** Those of the agent's variables that bear on its window, as a hook inherited them. */
  | { kind: "variables"; values: Record<string, string> }
  /** `heldTokens` is the context that set it off. `keptTokens` is what is left, without the fixed prompt. */
  | { kind: "compaction"; automatic: boolean; heldTokens?: number; keptTokens?: number }
  /** `minutes` is 0 where the agent does not name the period. `model` is a part of the ids that alone are bound. */
  | {
      kind: "subscription-limit";
      minutes: number;
      percent: number;
      resetsAt: number;
      refused?: boolean;
      /** It is no figure: the user signed in, perhaps to another subscription, so earlier figures are void. */
      signIn?: boolean;
      model?: string;
    }
  | { kind: "todos"; items: TodoItem[] }
  | { kind: "todo"; id: string; title?: string; status?: TodoStatus | "deleted"; after?: string[] }
  /** Ties a dispatch to its subagent. `overriddenBy` names what replaced the model that it asked for. */
  | { kind: "subagent-start"; call: string; child?: string; background?: boolean; overriddenBy?: "hook" }
  | { kind: "subagent-end"; child: string; text: string }
  /** Timings of a response that is still streaming, or has just ended. Counts only. */
  | {
      kind: "stream";
      key: string;
      model: string;
      stream: StreamTiming;
      done: boolean;
      toolCall?: boolean;
      aborted?: boolean;
    };

export interface ToolResult {
  kind: "result";
  id: string;
  text: string;
  failed?: boolean;
  /** What the log shows beyond `failed`. Not every agent logs an exit code, so a call that did not fail may have none. */
  status?: "exit-zero" | "running" | "declined" | "not-run";
  /** The id by which later calls wait for a command that is still running. */
  job?: string;
  /** What a command printed, where `text` wraps or encodes it. */
  printed?: string;
  /** The user's own words, in answer to a question or in declining the call. */
  said?: string;
  images?: number;
  /** The text is only part of the output, so the model may have seen more or less of it. */
  cutShort?: boolean;
}

/** The place before a conversation's first record. */
export const START = "start";

export type FixedPart = "instructions" | "skills" | "mcp" | "agents";

/** All that the cutting of steps takes from a prompt's words. */
export interface PromptIntent {
  isFiller: boolean;
  alertInterval?: number;
}

/** All that the vitals take from a prompt's words. Unlike the words, it may be saved. */
export interface PromptMeasures {
  intent: PromptIntent;
  /** The estimate's bounds, by family of tokenizer. */
  sizes: Record<string, { low: number; mid: number; high: number }>;
}

/** Of two copies of a response with equal output, the higher rank is the truer. */
export const RANK = { forksCopy: 0, provisional: 1, final: 2 } as const;

/** One paid model call. A later event with the same key replaces it. */
export interface ModelResponse {
  kind: "response";
  key: string;
  model: string;
  usage: Usage;
  /** Final, unless it says otherwise. */
  rank?: (typeof RANK)[keyof typeof RANK];
  /** For a key that other files may give to other responses: a hash of something that only its copies share. */
  origin?: number;
  /** The size of the request, where `usage` adds up several. */
  context?: number;
  /** It is the sum of the responses since this time, which the agent has taken out of the file. */
  sumsSince?: number;
  /** Other keys under which this session's spend was or may be recorded, and which must not count beside this one. */
  replaces?: string[];
  provider?: string;
  /** A speed or a service tier other than the standard one, as the agent names it. */
  tier?: string;
  region?: string;
  /** Web searches that the provider ran, and charges for. */
  searches?: number;
  /** Spend beside the conversation, such as a compaction request. */
  aside?: boolean;
  /** An aside that is no call of its own: what an agent's totals add, a web search, or a mark of an unlogged call. */
  remainder?: boolean;
  /** The part of `usage.cacheWrite` that is kept for an hour, which has its own price. */
  longCacheWrite?: number;
  cacheLifetimeMs?: number;
  /** The agent's own figure, in dollars. */
  cost?: number;
  timing?: ResponseTiming;
}

export interface ResponseTiming {
  requestedAt: number;
  firstTokenAt?: number;
  endedAt: number;
  toolCall: boolean;
  aborted?: boolean;
  retried?: boolean;
}

export interface StreamTiming {
  outputTokens: number;
  streamMs: number;
  stallMs: number;
  /** Absent where another tool has already checked that there were enough. */
  updates?: number;
}

export type Action =
  | { type: "read"; path: string; whole: boolean }
  | { type: "search"; query: string }
  /** `content` is set when the file is written whole. */
  | { type: "edit"; paths: string[]; content?: string }
  /** `written` is the whole of it, where `command` leaves out a folder, variables or a long end. */
  | { type: "command"; command: string; written?: string }
  | { type: "fetch"; target: string }
  | { type: "propose-plan"; markdown: string }
  | DispatchAction
  /** Waiting, task lists and the like: tokens, but no work of its own. `awaits` is a running command's `job`. */
  | { type: "bookkeeping"; awaits?: string }
  /** The name of an MCP call includes its server and its tool. */
  | { type: "other"; name: string };

export interface DispatchAction {
  type: "dispatch";
  label: string;
  brief: string;
  /** Equals `hash(typed)` of the first prompt of the subagent that was given this brief. */
  briefHash: number;
  /** The named agent definition, unless it is one of the host's own. */
  preset?: string;
  role?: string;
  model?: string;
  effort?: string;
  /** Whether the call could have named a model. */
  selectable: boolean;
  /** The host picks this role's model by a rule of its own, so the parent's says nothing. */
  hostPicksModel?: boolean;
}

export type TodoStatus = "pending" | "active" | "done";

export interface TodoItem {
  id?: string;
  title: string;
  status: TodoStatus;
  after?: string[];
}
