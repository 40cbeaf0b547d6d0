import type { EventBody, PromptMeasures, ResponseTiming } from "../../core/events";
import { type Reading, sayAt } from "../kit/agent";
import type { Trail } from "../kit/rewinds";

/** One conversation in the file: the main one, or a subagent's where old releases mix them in. */
export interface Lane {
  thread?: string;
  lastUuid?: string;
  model?: string;
  inputAt: number;
  request?: { id: string; time: number };
  retried?: boolean;
  /** The record before was the caveat that announces a local command. */
  afterCaveat?: boolean;
  response?: { id: string; timing: ResponseTiming };
}

export interface Queued {
  hash: number;
  /** Present while it is a request of the user's that has no record of its own. */
  owed?: PromptMeasures;
  stage: "waiting" | "removed" | "counted";
}

/** The latest response under an id that a gateway may use again. */
export interface KeyedResponse {
  id: string;
  thread?: string;
  /** What tells it from the others, taken from its first line. */
  mark: string;
  /** That of the one response that has the id alone for its key. */
  ownersMark?: string;
  latest: { uuid: string; prompt: number; isFinal: boolean; endsTurn: boolean };
}

export interface State {
  session?: string;
  cwd?: string;
  version?: string;
  branch?: string;
  /** When the file was begun, where its first record says. */
  openedAt?: number;
  /** The model of a compaction request, whose usage comes on a later line. */
  asideModel?: string;
  keyed?: KeyedResponse[];
  lastResponseAt?: number;
  /** Where the latest record was written, which is looked into only when it changes. */
  lastFolder?: string;
  /** Some of its responses may be another session's. */
  hasCopies?: boolean;
  /** The session is a fork whose running totals began at its parent's. */
  inheritsTotals?: boolean;
  /** It was run by a script, which asks no side questions. */
  isHeadless?: boolean;
  /** The key of the latest mark for unlogged requests, which need not be repeated. */
  latestMark?: string;
  /** Of the latest response that is no fork's copy. */
  ownModel?: string;
  logsRequests?: boolean;
  /** Whether the request that made the session's title has its mark yet. */
  title?: "unmarked" | "marked";
  lanes?: Lane[];
  /** Hashes of the latest records' ids, since a resume can write a record again. */
  seen?: number[];
  /** Tasks whose id comes only with the call's result. */
  creating?: { call: string; title: string }[];
  queue?: Queued[];
  /** The next prompt comes from the queue. */
  dequeued?: boolean;
  trail?: Trail;
  /** Some record has named its parent, so one that names none starts the conversation again. */
  isChained?: boolean;
}

/** One record, placed in its conversation. */
export interface Line {
  state: State;
  lane: Lane;
  time: number;
  forHandoff?: boolean;
  say(event: EventBody): void;
}

export const lineOf = (state: State, lane: Lane, time: number, reading: Reading): Line => ({
  state,
  lane,
  time,
  forHandoff: reading.forHandoff,
  say: sayAt(reading, time, lane.thread),
});
