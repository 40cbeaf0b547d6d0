// In releases that log no call's input, the store is the only live figure for the context.
import { totalTokens } from "../../core/tokens";
import type { QueryFormat } from "../kit/agent";
import { storedCalls } from "./store";

export const meterFormat: QueryFormat = {
  kind: "query",
  revision: (database, { session }) => storedCalls(database, session).length,

  read(database, { source, emit }) {
    for (const { purpose, time, usage } of storedCalls(database, source.session))
      if (purpose === "main") emit({ kind: "context", time, tokens: totalTokens(usage) });
  },
};
