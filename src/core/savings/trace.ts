// What one reading of a transcript notes for the savings: its requests, its prompts and its long outputs. It is never saved.

import { type Call, type DescribedCall, describeCall } from "../activity/items";
import { estimateBounds } from "../estimate/estimate";
import { familyOf } from "../estimate/family";
import type { EventOf, FixedPart, SessionEvent } from "../events";
import type { Measured, Vitals } from "../session/vitals";
import { isBatchOfReads, isEvidence } from "../steps/savings";
import { compareOutput, promptTokens } from "../tokens";

export interface TracedRequest {
  response: EventOf<"response">;
  /** The cache's lifetime, where one is promised. */
  lifetimeMs?: number;
  compactions: number;
  /** The prompt that it answers, if it is the first to. */
  prompt?: { time: number; vitals: Vitals };
}

export interface LongOutput {
  rule: "same-file" | "noisy-command";
  /** The file or the command, redacted. */
  name: string;
  tokens: number;
  /** The place of the request that first held it. */
  request: number;
}

const SMALLEST = { "same-file": 5000, "noisy-command": 2000 };

export class Trace {
  readonly requests: TracedRequest[] = [];
  readonly outputs: LongOutput[] = [];
  readonly fixedParts: Partial<Record<FixedPart, number>> = {};
  /** The ids that the log gives its session, which may not be that of its file. */
  readonly ids = new Set<string>();
  readonly #byKey = new Map<string, TracedRequest>();
  readonly #calls = new WeakMap<Call, DescribedCall>();
  #prompt?: TracedRequest["prompt"];

  /** The vitals have taken the event in already. */
  note(event: SessionEvent, { call, size }: Measured, vitals: Vitals): void {
    if (event.thread) return;
    if (event.kind === "identity" && event.session) this.ids.add(event.session);
    else if (event.kind === "response") this.#noteResponse(event, vitals);
    else if (event.kind === "fixed-part") this.#noteFixedPart(event, vitals);
    else if (event.kind === "prompt") this.#prompt ??= { time: event.time, vitals: structuredClone(vitals) };
    else if (event.kind === "compaction") this.#prompt = undefined;
    else if (event.kind === "call" && call) this.#calls.set(call, describeCall(call, event, vitals.cwd));
    else if (event.kind === "result" && call && size) this.#noteResult(event, this.#calls.get(call), size.tokens);
  }

  #noteResponse(response: EventOf<"response">, { cache, gauge }: Vitals): void {
    if (response.aside || response.sumsSince || !promptTokens(response.usage)) return;
    const earlier = [response.key, ...(response.replaces ?? [])].map((key) => this.#byKey.get(key)).find(Boolean);
    if (earlier && earlier.response.key === response.key && compareOutput(response.usage, earlier.response.usage) < 0)
      return;
    const request = earlier ?? { response, compactions: gauge.compactions, prompt: this.#prompt };
    this.#byKey.set(response.key, Object.assign(request, { response, lifetimeMs: cache.lifetimeMs }));
    if (earlier) return;
    this.requests.push(request);
    this.#prompt = undefined;
  }

  #noteFixedPart({ part, text }: EventOf<"fixed-part">, { activity }: Vitals): void {
    // Later ones repeat the first, after a compaction.
    if (this.requests.length) return;
    this.fixedParts[part] = (this.fixedParts[part] ?? 0) + estimateBounds(text, familyOf(activity.model)).mid;
  }

  #noteResult(result: EventOf<"result">, call: DescribedCall | undefined, tokens: number): void {
    const output = call && !result.failed && !result.images ? subjectOf(call) : undefined;
    if (call && output && tokens >= SMALLEST[output.rule] && !isEvidence(call, result.text))
      this.outputs.push({ ...output, tokens, request: this.requests.length });
  }
}

function subjectOf(call: DescribedCall): Pick<LongOutput, "rule" | "name"> | undefined {
  const { type, whole, subject } = call;
  if (type === "read") return whole ? { rule: "same-file", name: subject } : undefined;
  const isCommand = (type === "command" && !isBatchOfReads(call)) || type === "other";
  return isCommand ? { rule: "noisy-command", name: withoutArguments(subject) } : undefined;
}

/** `go test ./cart` and `go test -v ./tax` are one command. A program with no subcommand may do anything, so it stays whole. */
const withoutArguments = (command: string): string =>
  /^(?!.*(?:&&|\|\||;))(?:sudo )?[\w./-]+(?: (?:run|exec|compose|pr|issue))? [a-z][\w:-]*(?= |$)/.exec(command)?.[0] ??
  command;
