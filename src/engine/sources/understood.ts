// A scan for usage parses only the lines that promise some, so it cannot tell a ruined file from one without spend.
import type { Agent, HomeFolder, Source } from "../../agents/kit/agent";
import type { Json } from "../../agents/kit/json";
import { readContent } from "./bytes";
import type { Cursor, Sink } from "./cursor";
import { formatOf, readSource } from "./read";
import { readOpening } from "./records";

const PIECE = 32 * 1024;
const OPENING_LINES = 60;
/** White space, a byte-order mark, and the brackets of an empty document. */
const NO_CONTENT = /^[ \t\r\n[\]{}\xef\xbb\xbf]*$/;

/** A session can hold nothing but its agent's bookkeeping. One that is recognised by its path alone proves nothing. */
function opensAsAgents(agent: Agent, { path }: Source, home: HomeFolder): boolean {
  if (agent.recognise(path, [{}], home)) return false;
  const opening: Json[] = [];
  let isRecognised = false;
  readOpening(path, OPENING_LINES, (record) => {
    opening.push(record);
    isRecognised = agent.recognise(path, opening, home) !== undefined;
    return !isRecognised;
  });
  return isRecognised;
}

function yieldsEvent(agent: Agent, source: Source): boolean {
  let hasEvent = false;
  const sink: Sink = {
    usageOnly: false,
    reset: () => {},
    event(_, line) {
      // A log's events without a line come from the log that it continues.
      hasEvent ||= line > 0 || formatOf(agent, source).kind !== "log";
    },
  };
  let cursor: Cursor | undefined;
  do cursor = readSource(agent, source, cursor, sink, { mostBytes: PIECE });
  while (!hasEvent && cursor?.stamp === "");
  return hasEvent;
}

function hasContent(path: string): boolean {
  let isBlank = true;
  readContent(path, (bytes) => {
    isBlank = NO_CONTENT.test(bytes.toString("latin1"));
    return isBlank;
  });
  return !isBlank;
}

/** Whether a file has content, of which no record means anything to its agent's reader. */
export function isUnintelligible(agent: Agent, source: Source, home: HomeFolder): boolean {
  if (formatOf(agent, source).kind === "query") return false;
  return !opensAsAgents(agent, source, home) && !yieldsEvent(agent, source) && hasContent(source.path);
}
