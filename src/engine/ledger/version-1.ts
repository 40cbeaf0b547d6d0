// Version 1 of the ledger named no source, reader or conversation, and its rows had ten columns.
import type { Json } from "../../agents/kit/json";

const UNKNOWN = { source: "", branch: "", conversation: "", provider: "", tier: "", region: "" };

/** The heading of one of its lines, still to be checked. */
export function upgradeHeading({ agent, session, project, model }: Json): unknown {
  return { agent, session, project, model, ...UNKNOWN, reader: 0, seen: { changedAt: 0, bytes: 0, tailHash: 0 } };
}

/** One of its rows, still to be checked. */
export function upgradeRow(row: unknown): unknown {
  if (!Array.isArray(row)) return undefined;
  const [rank, lowerBound, cost] = row.slice(7);
  return [...row.slice(0, 7), 0, 0, rank, Boolean(lowerBound), cost, 0, null, null];
}
