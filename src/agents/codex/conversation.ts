// The content of a rollout. Each thing is logged both as an item and as an event, and is taken from only one of them.

import { pushBounded } from "../../core/collections";
import { amount, contentText, imageCount, type Json, list, optional, parseJson, text } from "../kit/json";
import { promptEvent } from "../kit/prompts";
import { resultEvent } from "../kit/results";
import { endingOf, exitCodeIn } from "./endings";
import { unwrap } from "./prompts";
import type { Line } from "./state";
import { callOf } from "./tools";
import { noteInput, noteOutput } from "./usage";

const MOST_SUBAGENTS = 200;

export function readResponseItem(item: Json, line: Line): void {
  const { state, say } = line;
  const type = text(item.type);
  if (type === "reasoning") noteOutput(line, {});
  else if (type === "message") readMessage(item, line);
  else if (type === "agent_message") {
    noteInput(line);
    const child = state.children?.findLast(({ path }) => path === text(item.author))?.thread;
    const message = contentText(item.content);
    say(
      child && message.includes("FINAL_ANSWER")
        ? { kind: "subagent-end", child, text: message }
        : { kind: "injected", text: message, label: "a message from another agent" },
    );
  } else if (type.endsWith("_call_output")) readOutput(item, line);
  else if (/^(function|custom_tool|local_shell)_call$/.test(type)) {
    const { action, input, plan } = callOf(item);
    const id = text(item.call_id);
    noteOutput(line, { toolCall: true });
    state.exitCode = undefined;
    if (action.type === "dispatch") state.spawning = [...(state.spawning ?? []).slice(-MOST_SUBAGENTS), id];
    say({ kind: "call", id, action, input, inherited: state.copying !== undefined });
    if (plan) say({ kind: "todos", items: plan });
  }
}

function readMessage(item: Json, line: Line): void {
  const content = contentText(item.content);
  if (text(item.role) === "assistant") {
    noteOutput(line, {});
    line.say({ kind: "reply", text: content });
  } else if (text(item.role) === "developer" && line.forHandoff) {
    // Most of these are the fixed prompt, but a hook's checkpoint comes as one too.
    line.say({ kind: "injected", text: content, label: "text added by the agent", mayBeHook: true });
  } else if (content.startsWith("<subagent_notification>")) {
    line.say({ kind: "subagent-end", child: /"agent_(?:path|id)":"([^"]+)"/.exec(content)?.[1] ?? "", text: content });
  } else for (const block of list(item.content)) readFixedPart(text(block.text), line);
}

function readFixedPart(block: string, { say }: Line): void {
  if (block.startsWith("<skills_instructions>")) say({ kind: "fixed-part", part: "skills", text: block });
  else if (/^(?:# AGENTS\.md instructions|<user_instructions>)/.test(block))
    say({ kind: "fixed-part", part: "instructions", text: block });
}

function readOutput(item: Json, line: Line): void {
  const { state, say } = line;
  const id = text(item.call_id);
  const raw = contentText(item.output);
  const wrapped = raw.startsWith("{") ? parseJson(raw) : undefined;
  const isSpawn = state.spawning?.includes(id) ?? false;
  noteInput(line);
  if (isSpawn && wrapped)
    say({ kind: "subagent-start", call: id, child: optional(wrapped.agent_id), background: true });
  const ending = isSpawn ? { failed: !wrapped } : endingOf(raw, state.exitCode ?? exitCodeIn(wrapped?.metadata));
  state.exitCode = undefined;
  say(resultEvent({ id, text: optional(wrapped?.output) ?? raw, ...ending, images: imageCount(item.output) }));
}

export function readEvent(event: Json, line: Line): void {
  const item = event.item ?? event;
  const { state, say } = line;
  switch (text(item.type)) {
    case "user_message":
    case "UserMessage": {
      noteInput(line);
      state.span = undefined;
      const images = list(item.images).length + list(item.local_images).length + imageCount(item.content);
      return say(promptEvent(text(item.message) || contentText(item.content), unwrap, images));
    }
    case "Reasoning":
    case "AgentMessage":
      return noteOutput(line, { startedAt: amount(event.started_at_ms) || undefined });
    case "CommandExecution":
      state.exitCode ||= exitCodeIn(item);
      return;
    case "sub_agent_activity":
    case "SubAgentActivity":
      if (!/^(started)?$/.test(text(item.kind))) return;
      state.children ??= [];
      pushBounded(state.children, { path: text(item.agent_path), thread: text(item.agent_thread_id) }, MOST_SUBAGENTS);
      return say({
        kind: "subagent-start",
        call: text(item.id ?? item.event_id),
        child: optional(item.agent_thread_id),
        background: true,
      });
    case "task_complete":
    case "turn_aborted":
      state.span = undefined;
      // The request that overflowed left no count, but it shows that the window is full.
      if (text(item.error?.codex_error_info) === "context_window_exceeded")
        say({ kind: "context", tokens: state.window ?? 0, estimated: true });
      if (text(item.type) === "turn_aborted" && /^(interrupted)?$/.test(text(item.reason)))
        return say({ kind: "turn-end", stoppedBy: "user" });
      return say({ kind: "turn-end", ...(item.error && { stoppedBy: "error" }) });
  }
}
