// Transcripts have no ids, usage, model or tool results, and a time only on some prompts.

import { type DocumentFormat, logFormat, type Say, sayAt } from "../kit/agent";
import { contentText, imageCount, type Json, list, text, time } from "../kit/json";
import { promptEvent } from "../kit/prompts";
import { resultEvent } from "../kit/results";
import { sayCall } from "../kit/tools";
import { unwrap } from "./prompts";
import { TOOLS } from "./tools";

interface State {
  calls: number;
  answered: number;
}

const TIMESTAMP = /<timestamp>(?:\w+, )?([^<(]{6,40})\(UTC(?:([+-])(\d\d?)(?::(\d\d))?)?\)/;

function timeIn(prompt: string): number {
  const [, local, sign = "+", hours = "0", minutes = "00"] = TIMESTAMP.exec(prompt) ?? [];
  return local ? time(`${local} GMT${sign}${hours.padStart(2, "0")}${minutes}`) : 0;
}

const STOPPED_BY = new Map<string, "user" | "error">([
  ["aborted", "user"],
  ["error", "error"],
]);

export const transcriptFormat = logFormat<State>({
  start: () => ({ calls: 0, answered: 0 }),
  markers: [],

  read({ role, type, message, status }, state, reading) {
    const say = sayAt(reading, 0);
    const content = contentText(message?.content);
    const blocks = list(message?.content);
    if (text(type) === "turn_ended") say({ kind: "turn-end", stoppedBy: STOPPED_BY.get(text(status)) });

    if (text(role) === "assistant") {
      state.answered = state.calls;
      const reply = content.replaceAll("[REDACTED]", "").trim();
      if (reply) say({ kind: "reply", text: reply });
      for (const { name, input } of blocks.filter((block) => /^tool_(use|call)$/.test(text(block.type))))
        readCall(text(name), input, state, say);
      return;
    }
    const results = blocks.filter((block) => /^tool[_-]result$/.test(text(block.type)));
    for (const result of results) {
      state.answered++;
      say(resultEvent({ id: String(state.answered), text: contentText(result.content) }));
    }
    if (content && !results.length && text(role) === "user")
      sayAt(reading, timeIn(content))(promptEvent(content, unwrap, imageCount(blocks)));
  },
});

function readCall(name: string, input: Json | undefined, state: State, say: Say): void {
  state.calls++;
  sayCall(say, TOOLS, { id: String(state.calls), name, input });
}

const MARKER = /^(user:|assistant:|\[Thinking\]|\[Tool call\]|\[Tool result\])/m;

export const textFormat: DocumentFormat = {
  kind: "text",

  read(transcript, reading) {
    const say = sayAt(reading, 0);
    const state = { calls: 0, answered: 0 };
    const pieces = text(transcript).split(MARKER);
    for (let index = 1; index < pieces.length; index += 2) {
      const [marker, body] = [pieces[index], pieces[index + 1]?.trim() ?? ""];
      if (marker === "user:") say(promptEvent(body, unwrap));
      if (marker === "assistant:" && body) say({ kind: "reply", text: body });
      if (marker !== "[Tool call]") continue;
      const fields = [...body.matchAll(/^ +(\w+): (.*)/gm)].map(([, name, value]) => [name, value]);
      readCall(body.split(/\s/, 1)[0] as string, Object.fromEntries(fields), state, say);
    }
  },
};
