// A task's ui_messages.json: what the chat panel showed, with details as JSON inside the text.

import { totalTokens, type Usage } from "../../core/tokens";
import { type DocumentFormat, type Say, sayAt } from "../kit/agent";
import { reportedCost } from "../kit/cost";
import { amount, contentText, count, type Json, list, optional, parseJson, splitInput, text } from "../kit/json";
import { promptEvent } from "../kit/prompts";
import { resultEvent } from "../kit/results";
import { sayCall } from "../kit/tools";
import { unloggedRequest } from "../kit/unlogged";
import { unwrap } from "./prompts";
import { TASK_TOOLS } from "./tools";

const ROO_INCLUDES_CACHE_SINCE = Date.UTC(2025, 9, 31);
/** Cline's name, and Roo's, for the sum of the requests that a restore took out. */
const UNDONE = /^(deleted_api_reqs|api_req_deleted)$/;
const WINDOW = /# Context Window Usage\s+[\d,.]+ \/ ([\d,.]+)K/;

interface Task {
  isRoo: boolean;
  model: string;
  provider?: string;
  context: number;
  /** The time of the entry before the present one. */
  previousAt: number;
  /** The tool call whose result opens the next request. */
  awaited?: string;
}

export const taskFormat = (isRoo: boolean): DocumentFormat => ({
  kind: "document",

  read(entries, reading) {
    const task: Task = { isRoo, model: "", context: 0, previousAt: 0 };
    for (const [index, entry] of list(entries).entries()) {
      const say = sayAt(reading, amount(entry.ts));
      const kind = text(entry.say ?? entry.ask);
      task.model = optional(entry.modelInfo?.modelId) ?? task.model;
      task.provider = optional(entry.modelInfo?.providerId) ?? task.provider;
      const key = `${reading.source.session}:${amount(entry.ts)}`;
      // Roo logs what a summary cost, but not its tokens.
      if (entry.contextCondense)
        say({ ...unloggedRequest(`${key}:summary`, task), cost: reportedCost(entry.contextCondense.cost) });
      if (/^(api_req_started|subagent_usage)$/.test(kind) || UNDONE.test(kind)) readRequest(entry, key, task, say);
      else if (!reading.usageOnly && !entry.partial) readShown(index === 0 ? "task" : kind, entry, task, say);
      task.previousAt = amount(entry.ts);
    }
  },
});

function usageOf(
  { tokensIn, tokensOut, cacheReads, cacheWrites, apiProtocol }: Json,
  at: number,
  isRoo: boolean,
): Usage {
  const cached = count(cacheReads) + count(cacheWrites);
  const includesCache =
    isRoo && count(tokensIn) >= cached && (at >= ROO_INCLUDES_CACHE_SINCE || text(apiProtocol) !== "anthropic");
  return splitInput(count(tokensIn) + (includesCache ? 0 : cached), cacheReads, cacheWrites, tokensOut);
}

function readRequest(entry: Json, key: string, task: Task, say: Say): void {
  const details = parseJson(entry.text) ?? {};
  const usage = usageOf(details, amount(entry.ts), task.isRoo);
  const aside = text(entry.say) !== "api_req_started";
  const [sent = "", environment = ""] = text(details.request).split("<environment_details>");

  if (task.awaited && sent)
    say(resultEvent({ id: task.awaited, text: sent, failed: /<error>|exit code:? [1-9]/i.test(sent.slice(0, 500)) }));
  if (task.model) say({ kind: "model", model: task.model });
  // Going back to an earlier point of a task takes the later requests out, and leaves their sum.
  const sumsSince = UNDONE.test(text(entry.say)) ? task.previousAt : undefined;
  if (totalTokens(usage))
    say({
      kind: "response",
      key,
      model: task.model,
      provider: task.provider,
      usage,
      aside,
      sumsSince,
      cost: reportedCost(details.cost),
    });
  if (aside) return;

  task.awaited = undefined;
  task.context = totalTokens(usage) || task.context;
  say({ kind: "request" });
  say({ kind: "window", tokens: count(1000 * Number(WINDOW.exec(environment)?.[1]?.replace(",", ""))) });
  say({ kind: "context", tokens: totalTokens(usage) });
}

function readShown(kind: string, entry: Json, task: Task, say: Say): void {
  const content = text(entry.text);
  if (kind === "task" || kind === "user_feedback") say(promptEvent(content, unwrap, list(entry.images).length));
  else if (kind === "tool" || kind === "command") {
    const input = kind === "tool" ? parseJson(content) : ({ command: entry.text } as Json);
    task.awaited = String(amount(entry.ts));
    sayCall(say, TASK_TOOLS, { id: task.awaited, name: optional(input?.tool) ?? kind, input });
  } else if (kind === "compaction" || kind === "condense_context") {
    const { tokensBefore, tokensAfter } = parseJson(content) ?? {};
    const scaled = count(tokensBefore) && Math.round((task.context * count(tokensAfter)) / count(tokensBefore));
    say({ kind: "compaction", automatic: true });
    say({ kind: "context", tokens: count(entry.contextCondense?.newContextTokens) || scaled, estimated: true });
  } else if (/^(text|completion_result|followup|plan_mode_respond)$/.test(kind)) {
    if (content) say({ kind: "reply", text: content });
    if (kind !== "text") say({ kind: "turn-end" });
  }
}

const modelFormat = (find: (document: Json) => string | undefined): DocumentFormat => ({
  kind: "document",
  read(document, { emit }) {
    const model = find(document);
    if (model) emit({ kind: "model", time: 0, model });
  },
});

export const clineModelFormat = modelFormat((metadata) => optional(list(metadata.model_usage).at(-1)?.model_id));

export const rooModelFormat = modelFormat((messages) =>
  list(messages)
    .map(({ content }) => /<model>([^<]{1,100})<\/model>/.exec(contentText(content))?.[1])
    .findLast(Boolean),
);
