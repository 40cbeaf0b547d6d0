// Version 1 of the ledger named no source, reader or conversation, and its rows had ten columns.
import { type Json, list } from "../../agents/kit/json";

/** One of its lines in the form of a block, still to be checked. */
export function upgradeGroup({ agent, session, project, model, rows }: Json): unknown {
  if (!Array.isArray(rows)) return undefined;
  const unknown = { source: "", branch: "", conversation: "", provider: "", tier: "", region: "" };
  const upgraded = list(rows).map((row) => {
    const [key, time, input, cacheRead, cacheWrite, output, longCacheWrite, rank, lowerBound, cost] =
      Object.values(row);
    return [
      key,
      time,
      input,
      cacheRead,
      cacheWrite,
      output,
      longCacheWrite,
      0,
      0,
      rank,
      Boolean(lowerBound),
      cost,
      0,
      null,
    ];
  });
  return { agent, session, project, model, ...unknown, reader: 0, seen: { changedAt: 0, bytes: 0 }, rows: upgraded };
}
