// A rewind cuts the log short and logs nothing. The store keeps the rows of the calls that were undone.
import { noUsage, type Usage } from "../../core/tokens";
import { type Reading, sayAt } from "../kit/agent";
import { callsOf } from "./stored-usage";

export interface RewindState {
  loggedCalls?: number;
  hasLostCalls?: boolean;
}

/** A call's row is written with its event, so an older row that no event has answered for has lost its own. */
const SLACK_MS = 2000;

/** Before each call's event, and at a shutdown. Whether the ledger saw those calls in time is unknown here. */
export function markLostCalls(state: RewindState, at: number, reading: Reading): void {
  const next = state.hasLostCalls ? undefined : callsOf(reading)[state.loggedCalls ?? 0];
  if (!next || next.time > at - SLACK_MS) return;
  state.hasLostCalls = true;
  const usage: Usage = { ...noUsage(), lowerBound: true };
  const key = `${reading.source.session}:rewound`;
  sayAt(reading, next.time)({ kind: "response", key, model: next.model ?? "", usage, aside: true, remainder: true });
}
