// A `user` record is a prompt, a tool result, or text that the agent put in by itself.

import { fileName } from "../../core/text";
import { contentText, imageCount, isTrue, type Json, list, optional, text } from "../kit/json";
import { promptEvent } from "../kit/prompts";
import { resultEvent } from "../kit/results";
import { unwrap } from "./prompts";
import type { Line } from "./state";

/** Opens the preview of an output that was too long to show. */
const SAVED_TO_FILE = "<persisted-output>";

const tagged = (content: string, tag: string): string | undefined => new RegExp(`<${tag}>([^<]*)<`).exec(content)?.[1];

export function readUser(record: Json, line: Line): void {
  const { content } = record.message ?? {};
  line.lane.inputAt = line.time;
  const results = list(content).filter((block) => text(block.type) === "tool_result");
  for (const block of results) readResult(block, record, line);
  const written = contentText(content);
  if (results.length) {
    if (written) line.say({ kind: "injected", text: written, label: "a note beside a tool result" });
  } else if (isTrue(record.isCompactSummary)) {
    line.say({ kind: "injected", text: written, label: "the compaction summary", summary: true });
  } else if (isTrue(record.isMeta)) {
    line.say({ kind: "injected", text: written, label: "text added by a command or skill" });
  } else readWritten(written, imageCount(content), line);
}

function readWritten(written: string, images: number, { say }: Line): void {
  const opening = written.trimStart().slice(0, 60);
  if (opening.startsWith("<task-notification>")) {
    say({ kind: "subagent-end", child: tagged(written, "task-id") ?? "", text: written });
  } else if (opening.startsWith("[Request interrupted")) {
    say({ kind: "turn-end" });
  } else if (/^<(command-|local-command-|bash-)/.test(opening)) {
    say({ kind: "injected", text: written, label: "a command that you ran" });
  } else if (opening.startsWith("This session is being continued from a previous")) {
    say({ kind: "injected", text: written, label: "the compaction summary", summary: true });
  } else if (written || images) {
    say(promptEvent(written, unwrap, images));
  }
}

function readResult(block: Json, record: Json, { state, say }: Line): void {
  const id = text(block.tool_use_id);
  const output = contentText(block.content);
  const detail = record.toolUseResult;
  const wasRewritten = list((record.executedInput ?? detail?.executedInput)?.sources).length > 0;
  if (detail?.agentId) {
    const overriddenBy = wasRewritten ? "hook" : undefined;
    say({
      kind: "subagent-start",
      call: id,
      child: text(detail.agentId),
      background: isTrue(detail.isAsync),
      overriddenBy,
    });
  }
  say(
    resultEvent({ id, text: output, failed: isTrue(block.is_error), images: imageCount(block.content) }, SAVED_TO_FILE),
  );

  const created = state.creating?.find(({ call }) => call === id);
  if (!created) return;
  state.creating = state.creating?.filter((task) => task !== created);
  const taskId = optional(detail?.task?.id) ?? /#(\d+)/.exec(output)?.[1];
  if (taskId) say({ kind: "todo", id: taskId, title: created.title, status: "pending" });
}

/** Attachments that put content into the conversation. The rest belong to the fixed prompt. */
const VISIBLE_ATTACHMENT = /file|memory|hook_additional_context|diagnostics|selected_lines|directory|invoked_skills/;

export function readAttachment(record: Json, line: Line): void {
  const { attachment } = record;
  const type = text(attachment?.type);
  if (type === "queued_command") return readWritten(contentText(attachment?.prompt), 0, line);
  if (!VISIBLE_ATTACHMENT.test(type)) return;
  const rendered = list(record.rendered)
    .map((part) => contentText(part.content))
    .join("\n");
  const content =
    rendered || text(attachment?.content?.file?.content ?? attachment?.snippet) || contentText(attachment?.content);
  const name = optional(attachment?.filename);
  if (content)
    line.say({
      kind: "injected",
      text: content,
      label: name ? `attached ${fileName(name)}` : type.replaceAll("_", " "),
    });
}
