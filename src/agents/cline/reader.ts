// The sessions of Cline's SDK: one document of messages, rewritten whole.

import { totalTokens } from "../../core/tokens";
import { type DocumentFormat, type Say, sayAt } from "../kit/agent";
import { reportedCost } from "../kit/cost";
import { amount, argumentText, contentText, isTrue, type Json, list, optional, splitInput, text } from "../kit/json";
import { promptEvent } from "../kit/prompts";
import { resultEvent } from "../kit/results";
import { sayCall } from "../kit/tools";
import { unwrap } from "./prompts";
import { SESSION_TOOLS } from "./tools";

export const sessionFormat: DocumentFormat = {
  kind: "document",

  read({ messages }, reading) {
    let at = amount(list(messages).find(({ ts }) => ts)?.ts);
    for (const message of list(messages)) {
      at = amount(message.ts) || at;
      const say = sayAt(reading, at);
      if (text(message.role) === "assistant") readResponse(message, `${text(message.id)}@${at}`, say);
      else if (!reading.usageOnly) readInput(message, say);
    }
  },
};

function readInput({ content }: Json, say: Say): void {
  const results = list(content).filter(({ type }) => text(type) === "tool_result");
  for (const result of results)
    say(
      resultEvent({
        id: text(result.tool_use_id),
        text: argumentText(result.content),
        failed: isTrue(result.is_error),
      }),
    );
  if (!results.length) say(promptEvent(contentText(content), unwrap));
}

function readResponse({ modelInfo, metrics, content }: Json, key: string, say: Say): void {
  const model = text(modelInfo?.id);
  const calls = list(content).filter(({ type }) => text(type) === "tool_use");
  if (model) say({ kind: "model", model });
  if (metrics) {
    const usage = splitInput(
      metrics.inputTokens,
      metrics.cacheReadTokens,
      metrics.cacheWriteTokens,
      metrics.outputTokens,
    );
    say({
      kind: "response",
      key,
      model,
      usage,
      provider: optional(modelInfo?.provider),
      cost: reportedCost(metrics.cost),
    });
    say({ kind: "context", tokens: totalTokens(usage) });
  }
  if (contentText(content)) say({ kind: "reply", text: contentText(content) });
  for (const { id, name, input } of calls)
    sayCall(say, SESSION_TOOLS, { id: text(id), name: text(name), input: list(input?.files)[0] ?? input });
  if (!calls.length) say({ kind: "turn-end" });
}
