import type { EventBody, ModelResponse, ResponseTiming } from "../../core/events";
import type { Trail } from "../kit/rewinds";

export interface State {
  id?: string;
  /** Set while reading the parent's history, with which an old-style fork opens. */
  copying?: { since: number; untilOrdinal?: number; sawTurn?: boolean };
  model?: string;
  provider?: string;
  tier?: string;
  window?: number;
  /** From the first usage record on, counters are no longer the source of spend. */
  hasRecords?: boolean;
  /** The terminal interface began the thread, and no usage record has come yet. */
  awaitsTitle?: boolean;
  /** The turn's latest response that was taken from a counter. Its usage record may yet follow. */
  fromCounter?: ModelResponse;
  /** Hashes of the latest records' response ids, and of what each first came with. */
  recorded?: [id: number, counts: number][];
  lastTotal?: string;
  /** Also set by a rollback. After either, Codex logs its own estimate of the context. */
  justCompacted?: boolean;
  trail?: Trail;
  inputAt?: number;
  /** The response whose items have come, and whose usage has not. */
  span?: ResponseTiming;
  /** The response whose usage has come before its items, as in old releases. */
  counted?: ModelResponse;
  /** The worst exit code of the commands that the call under way has run. */
  exitCode?: number;
  spawning?: string[];
  /** Subagents' threads by the path that their messages carry. */
  children?: { path: string; thread: string }[];
}

export interface Line {
  state: State;
  time: number;
  forHandoff?: boolean;
  say(event: EventBody): void;
}
