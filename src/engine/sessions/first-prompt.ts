import type { Agent, Source } from "../../agents/kit/agent";
import { filesAlone, planTitle, promptName } from "../../core/activity/prompts";
import type { SessionEvent } from "../../core/events";
import { fileName } from "../../core/text";
import type { Cursor, Sink } from "../sources/cursor";
import { readSource } from "../sources/read";

export interface FirstPrompt {
  text?: string;
  /** No later record can change it. */
  isSettled: boolean;
}

/** A prompt that only hands over a document is named by the document's heading, if the agent reads it at once. */
interface Search extends FirstPrompt {
  document?: string;
  readCall?: string;
  results: number;
}

const PIECE = 4 * 1024;
const MOST_RESULTS = 5;
/** On the first line, after the number that a read tool may put there. */
const HEADING = /^\s*(?:\d+[→\t:|] ?)?(# .+)/;

/** Reads no further into a log than it must. */
export function readFirstPrompt(agent: Agent, source: Source): FirstPrompt {
  const search: Search = { isSettled: false, results: 0 };
  const sink: Sink = {
    usageOnly: false,
    reset: () => {},
    event(event) {
      if (!event.thread && !search.isSettled) advance(search, event);
    },
  };
  let cursor: Cursor | undefined;
  do cursor = readSource(agent, source, cursor, sink, { mostBytes: PIECE });
  while (!search.isSettled && cursor?.stamp === "");
  return { text: search.text, isSettled: search.isSettled || !search.document };
}

function advance(search: Search, event: SessionEvent): void {
  if (search.document) awaitHeading(search, event);
  else if (event.kind === "prompt") {
    search.text = promptName(event.typed);
    search.document = filesAlone(event.typed).find((name) => name.endsWith(".md"));
    search.isSettled = search.text !== undefined && !search.document;
  }
}

function awaitHeading(search: Search, event: SessionEvent): void {
  if (event.kind === "call" && event.action.type === "read" && fileName(event.action.path) === search.document)
    search.readCall = event.id;
  const isRead = event.kind === "result" && event.id === search.readCall;
  if (isRead) search.text = planTitle(HEADING.exec(event.text.slice(0, PIECE))?.[1] ?? "") ?? search.text;
  if (event.kind === "result") search.results++;
  search.isSettled = isRead || event.kind === "turn-end" || event.kind === "prompt" || search.results >= MOST_RESULTS;
}
