// A `user` record is a prompt, a tool result, or text that the agent put in by itself.

import type { FixedPart } from "../../core/events";
import { fileName } from "../../core/text";
import { contentText, imageCount, isTrue, type Json, list, optional, text } from "../kit/json";
import { resultEvent } from "../kit/results";
import { noteModel } from "./assistant";
import { endingOf } from "./endings";
import { chosenModel } from "./model-id";
import { unwrap } from "./prompts";
import { noteNewTurn, settleQueued } from "./queue";
import type { Line } from "./state";
import { isCaveat, isRequest, summaryEvent, writtenEvent } from "./written";

/** Opens the preview of an output that was too long to show. */
const SAVED_TO_FILE = "<persisted-output>";

export function readUser(record: Json, line: Line): void {
  const { content } = record.message ?? {};
  line.lane.inputAt = line.time;
  const results = list(content).filter((block) => text(block.type) === "tool_result");
  for (const block of results) readResult(block, record, line);
  const written = contentText(content);
  if (results.length) {
    // The user can add a remark when they allow a call.
    const isRemark = written !== "Tool loaded." && !isTrue(record.isMeta) && isRequest(written);
    const typed = isRemark ? unwrap(written) : undefined;
    if (written) line.say({ kind: "injected", text: written, label: "a note beside a tool result", typed });
  } else if (isTrue(record.isCompactSummary)) {
    line.say(summaryEvent(written));
  } else if (isTrue(record.isMeta)) {
    line.say({ kind: "injected", text: written, label: "text added by a command or skill" });
  } else if (readWritten(content, record, line) && !line.lane.thread) noteNewTurn(line.state);
  line.lane.afterCaveat = isCaveat(written);
  noteModel(line, chosenModel(written, line.lane.model) ?? "", false);
  if (written.startsWith("<local-command-stdout>Set effort level")) line.say({ kind: "cache-in-doubt" });
}

/** Returns whether it was a prompt. */
function readWritten(content: Json | undefined, envelope: Json | undefined, { lane, say }: Line): boolean {
  const [written, images] = [contentText(content), imageCount(content)];
  if (!written && !images) return false;
  const event = writtenEvent(written, {
    images,
    origin: optional(envelope?.origin?.kind) ?? (isTrue(envelope?.isMeta) ? "system" : undefined),
    afterCaveat: lane.afterCaveat,
    isOpening: !lane.response,
  });
  say(event);
  return event.kind === "prompt";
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
  const ending = endingOf(output, isTrue(block.is_error), record);
  say(resultEvent({ id, text: output, ...ending, images: imageCount(block.content) }, SAVED_TO_FILE));

  const created = state.creating?.find(({ call }) => call === id);
  if (!created) return;
  state.creating = state.creating?.filter((task) => task !== created);
  const taskId = optional(detail?.task?.id) ?? /#(\d+)/.exec(output)?.[1];
  if (taskId) say({ kind: "todo", id: taskId, title: created.title, status: "pending" });
}

/** Attachments that put content into the conversation. The rest belong to the fixed prompt. */
const VISIBLE_ATTACHMENT = /file|memory|hook_additional_context|diagnostics|selected_lines|directory|invoked_skills/;

function fixedPartIn(type: string, attachment: Json): { part: FixedPart; text: string } | undefined {
  const added = (): string[] => list(attachment.addedLines ?? attachment.addedBlocks).map(text);
  switch (type) {
    case "skill_listing":
      return { part: "skills", text: text(attachment.content) };
    case "agent_listing_delta":
      return { part: "agents", text: added().join("\n") };
    case "mcp_instructions_delta":
      return { part: "mcp", text: added().join("\n") };
    case "deferred_tools_delta":
      return {
        part: "mcp",
        text: added()
          .filter((tool) => tool.startsWith("mcp__"))
          .join("\n"),
      };
    default:
      return undefined;
  }
}

export function readAttachment(record: Json, line: Line): void {
  const { attachment } = record;
  const type = text(attachment?.type);
  if (type === "queued_command" && !settleQueued(contentText(attachment?.prompt), line.state))
    readWritten(attachment?.prompt, attachment, line);
  const fixed = attachment && fixedPartIn(type, attachment);
  if (fixed) line.say({ kind: "fixed-part", ...fixed });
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
      mayBeHook: type === "hook_additional_context" || undefined,
    });
}
