import type { Agent, Source } from "../../agents/kit/agent";
import { promptName } from "../../core/activity/prompts";
import type { Cursor, Sink } from "../sources/cursor";
import { readSource } from "../sources/read";

const PIECE = 4 * 1024;

/** Reads no further into a log than it must. */
export function readFirstPrompt(agent: Agent, source: Source): string | undefined {
  let name: string | undefined;
  const sink: Sink = {
    usageOnly: false,
    reset: () => {},
    event(event) {
      if (event.kind === "prompt" && !event.thread) name ??= promptName(event.typed);
    },
  };
  let cursor: Cursor | undefined;
  do cursor = readSource(agent, source, cursor, sink, { mostBytes: PIECE });
  while (name === undefined && cursor?.stamp === "");
  return name;
}
