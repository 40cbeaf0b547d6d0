// The true sizes of tool results in real sessions: what the context grew by, less what the model wrote itself.
import { readdirSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, sep } from "node:path";
import { type Family, familyOf } from "../../src/core/estimate/family";
import type { ModelResponse, SessionEvent } from "../../src/core/events";
import { CHARACTERS_PER_TOKEN, promptTokens } from "../../src/core/tokens";
import { Machine } from "../../src/engine/machine/machine";
import { recogniseFile } from "../../src/engine/sessions/recognise";
import { readSource } from "../../src/engine/sources/read";

export interface FieldStep {
  repository: string;
  family: Family;
  text: string;
  tokens: number;
}

/** A response, what it wrote, and the results that came back for its calls. */
interface Exchange {
  response: ModelResponse;
  written: string;
  results: string[];
  /** Something else entered or left the context before the next response. */
  isDisturbed: boolean;
}

const FRAMING_OF_A_RESULT = 12;
/** The publishers' tool puts this in place of text that the model saw. */
const REDACTION = "REDACTED";

function exchangesOf(events: SessionEvent[]): Exchange[] {
  const exchanges = new Map<string, Exchange>();
  for (const event of events) {
    if (event.kind === "response" && !event.aside)
      exchanges.set(event.key, { response: event, written: "", results: [], isDisturbed: false });
  }
  // One agent logs a response before its calls and another after its results, so a call goes by its place in the log.
  const usageComesLast = events.find(({ kind }) => /^(response|reply|call)$/.test(kind))?.kind !== "response";
  const inOrder = [...exchanges.values()];
  const seen = new Set<string>();
  const callers = new Map<string, Exchange | undefined>();
  for (const event of events) {
    const [last, next] = [inOrder[seen.size - 1], inOrder[seen.size]];
    const writer = usageComesLast ? next : last;
    if (event.kind === "response" && !event.aside) seen.add(event.key);
    else if (event.kind === "call") {
      callers.set(event.id, writer);
      if (writer) writer.written += event.input;
    } else if (event.kind === "reply" && writer) writer.written += event.text;
    else if (event.kind === "result") {
      const caller = callers.get(event.id) ?? last;
      caller?.results.push(event.text);
      if (caller && (event.images || event.cutShort)) caller.isDisturbed = true;
    } else if (last && /^(prompt|injected|compaction|subagent-end)$/.test(event.kind)) last.isDisturbed = true;
  }
  return inOrder;
}

function measure(exchange: Exchange, next: ModelResponse): Omit<FieldStep, "repository"> | undefined {
  const { response, written, results, isDisturbed } = exchange;
  const [text = ""] = results;
  const family = familyOf(response.model);
  if (isDisturbed || results.length !== 1 || next.model !== response.model || text.includes(REDACTION)) return;
  // An output count too small for what was visibly written is a placeholder.
  if (response.usage.output < written.length / CHARACTERS_PER_TOKEN) return;
  const growth = promptTokens(next.usage) - promptTokens(response.usage);
  return { family, text, tokens: growth - response.usage.output - FRAMING_OF_A_RESULT };
}

/** `folder` holds a folder of sessions for each repository. Each text counts once for each family. */
export async function fieldSteps(folder: string): Promise<FieldStep[]> {
  const home = join(tmpdir(), "leeway-no-home");
  const machine = new Machine({ env: { HOME: home, USERPROFILE: home, LEEWAY_SYSTEM_ROOT: home } });
  const steps = new Map<string, FieldStep>();
  for (const name of readdirSync(folder, { recursive: true, encoding: "utf8" }).sort()) {
    if (!name.endsWith(".jsonl")) continue;
    const { agent, source } = await recogniseFile(machine, join(folder, name));
    const events: SessionEvent[] = [];
    readSource(agent, source, undefined, { usageOnly: false, reset: () => {}, event: (event) => events.push(event) });
    const exchanges = exchangesOf(events.filter(({ thread }) => !thread));
    for (const [index, exchange] of exchanges.entries()) {
      const next = exchanges[index + 1];
      const step = next && measure(exchange, next.response);
      if (step && step.tokens > 0)
        steps.set(step.family + step.text, { repository: name.split(sep)[0] as string, ...step });
    }
  }
  return [...steps.values()];
}
