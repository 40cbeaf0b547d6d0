// A request is one turn of the user's, however many model calls it took.

import { groupBy } from "../../core/collections";
import type { ModelResponse } from "../../core/events";
import { addUsage } from "../../core/tokens";
import type { DocumentFormat } from "../kit/agent";
import { type Reading, type Say, sayAt } from "../kit/agent";
import { amount, count, type Json, list, optional, parseJson, splitInput, text } from "../kit/json";
import { promptEvent, unwrapCommon } from "../kit/prompts";
import { resultEvent } from "../kit/results";
import { sayCall } from "../kit/tools";
import { replay } from "./patches";
import { TOOLS } from "./tools";

const DEEPEST_RESULT = 30;

export const chatFormat: DocumentFormat = { kind: "document", read: readChat };

export const patchesFormat: DocumentFormat = {
  kind: "journal",
  read: (patches, reading) => readChat(replay(patches), reading),
};

function readChat(chat: Json, reading: Reading): void {
  const requests = list(chat.requests);
  reading.emit({ kind: "title", time: 0, title: text(chat.customTitle) });
  for (const request of requests) readRequest(request, reading);

  // The picker describes the model that will answer next, which is the window that matters.
  const last = requests.at(-1);
  const tokens = count(last?.contextUsage?.tokenLimit) || windowOf(chat.inputState?.selectedModel);
  reading.emit({ kind: "window", time: amount(last?.timestamp), tokens });
}

function windowOf(model: Json | undefined): number {
  const { maxInputTokens, maxOutputTokens, maxContextWindowTokens, configurationSchema } = model?.metadata ?? {};
  const size =
    count(model?.modelConfiguration?.contextSize) || count(configurationSchema?.properties?.contextSize?.default);
  const cap = count(maxContextWindowTokens);
  if (cap && !size) return cap;
  const input = size || count(maxInputTokens);
  return input && Math.min(input + count(maxOutputTokens), cap || Number.POSITIVE_INFINITY);
}

function readRequest(request: Json, reading: Reading): void {
  const { metadata, timings } = request.result ?? {};
  const requestedAt = amount(request.timestamp);
  const endedAt = amount(request.modelState?.completedAt) || requestedAt + amount(timings?.totalElapsed);
  const [sayFirst, say] = [sayAt(reading, requestedAt), sayAt(reading, endedAt)];
  const rounds = list(metadata?.toolCallRounds);
  const isOneCall = rounds.length <= 1 && !list(request.response).some(({ toolId }) => toolId);
  const asked = text(request.modelId).replace(/^.*\//, "");
  const model = asked === "auto" ? (optional(metadata?.resolvedModel) ?? asked) : asked;

  if (model) sayFirst({ kind: "model", model });
  if (!reading.usageOnly) sayFirst(promptEvent(text(request.message?.text), unwrapCommon));

  // Only a turn of one call can be timed, since the log does not say how long its tools took.
  const timing =
    isOneCall && request.result
      ? { requestedAt, endedAt, toolCall: false, aborted: Boolean(request.result.errorDetails) }
      : undefined;
  const prompt = count(request.promptTokens ?? metadata?.promptTokens);
  for (const spend of spendOf(request, model, isOneCall)) say({ kind: "response", ...spend, timing, context: prompt });
  if (reading.usageOnly) return;

  for (const round of rounds) readRound(round, metadata?.toolCallResults, say);
  const shown = rounds.length
    ? ""
    : list(request.response)
        .map((part) => (part.kind ? "" : text(part.value)))
        .join("");
  if (shown) say({ kind: "reply", text: shown });

  const lastOutput = count(
    request.lastCallCompletionTokens ?? metadata?.outputTokens ?? (isOneCall && request.completionTokens),
  );
  if (metadata?.summary) say({ kind: "compaction", automatic: true });
  say({ kind: "context", tokens: count(request.contextUsage?.currentTokens) || (prompt && prompt + lastOutput) });
  if (request.result) say({ kind: "turn-end" });
}

type Spend = Pick<ModelResponse, "key" | "model" | "usage" | "replaces">;

function spendOf(request: Json, model: string, isOneCall: boolean): Spend[] {
  const turn = text(request.requestId);
  const totals = list(request.modelTotals);
  // A turn that was saved midway has the first of these keys, and an earlier reader numbered the totals.
  const replaces = totals.map((_, index) => `${turn}:${index}`);
  if (totals.length)
    return [...groupBy(totals, (total) => text(total.model))].map(([answeredBy, alike]) => ({
      key: `${turn}:total:${answeredBy}`,
      model: answeredBy,
      usage: alike
        .map((each) => splitInput(each.inputTokens, each.cachedTokens, 0, each.outputTokens))
        .reduce(addUsage),
      replaces,
    }));

  // Only the last call's prompt is known, and not how much of it was cached.
  const { promptTokens, outputTokens } = request.result?.metadata ?? {};
  const usage = splitInput(request.promptTokens ?? promptTokens, 0, 0, request.completionTokens ?? outputTokens);
  if (!isOneCall || !usage.input) usage.lowerBound = true;
  return usage.input || usage.output ? [{ key: `${turn}:0`, model, usage }] : [];
}

function readRound(round: Json, results: Json | undefined, say: Say): void {
  const calls = list(round.toolCalls);
  if (text(round.response)) say({ kind: "reply", text: text(round.response) });
  for (const { id, name, arguments: input } of calls)
    sayCall(say, TOOLS, { id: text(id), name: text(name), input: parseJson(input) });
  for (const { id } of calls)
    if (results?.[text(id)]) say(resultEvent({ id: text(id), text: resultText(results[text(id)], 0) }));
}

/** A result is text, or a tree of the prompt elements that it was rendered to. */
function resultText(node: Json | undefined, depth: number): string {
  if (!node || typeof node !== "object" || depth > DEEPEST_RESULT) return text(node);
  const inside = [...list(node.content), ...list(node.children), node.value, node.node];
  return text(node.text) + inside.map((child) => resultText(child, depth + 1)).join("");
}
