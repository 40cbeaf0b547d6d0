// Agents name their tools differently, but their arguments alike. Each agent gives only its table of names.

import { shellAction } from "../../core/activity/shell";
import type { Action, DispatchAction } from "../../core/events";
import { hash } from "../../core/hash";
import type { Say } from "./agent";
import { argumentText, filePath, type Json, list, optional, text, todoItems } from "./json";
import type { Unwrap } from "./prompts";
import { unwrapCommon } from "./prompts";

const KINDS = [
  "read",
  "search",
  "edit",
  "write",
  "command",
  "fetch",
  "proposePlan",
  "dispatch",
  "todos",
  "bookkeeping",
] as const;
type Kind = (typeof KINDS)[number];

export interface Tools extends Partial<Record<Kind, RegExp>> {
  /** Kinds of subagent that need no definition. */
  builtInRoles?: RegExp;
  /** Those of them that run on the parent's model. */
  inheritingRoles?: RegExp;
  /** Whether a dispatch can name a model. */
  selectable?: boolean;
  /** The agent's way with prompts, since a brief becomes a subagent's first one. */
  unwrap?: Unwrap;
  /** The tool that is really called, for a tool that only passes calls on. */
  forwardedName?(name: string, input: Json | undefined): string | undefined;
}

const FIELDS = {
  path: ["path", "file_path", "filePath", "absolute_path", "target_file", "targetFile", "relativeWorkspacePath"],
  part: ["offset", "limit", "startLine", "start_line", "view_range"],
  content: ["content", "contents", "file_text"],
  query: ["pattern", "query", "regex", "glob_pattern", "globPattern", "search_term", "dir_path", "path"],
  target: ["url", "query", "search_term", "prompt"],
  role: ["subagent_type", "subagentType", "agent_type", "agent_name", "agentName", "agent"],
  brief: ["prompt", "task", "question", "objective", "request"],
};

const field = (input: Json | undefined, name: keyof typeof FIELDS): Json | undefined =>
  FIELDS[name].map((key) => input?.[key]).find(Boolean);

export interface ToolCall {
  id: string;
  name: string;
  input: Json | undefined;
  inherited?: boolean;
}

const kindOf = (tools: Tools, name: string): Kind | undefined => KINDS.find((kind) => tools[kind]?.test(name));

export const toolAction = (tools: Tools, name: string, input: Json | undefined): Action =>
  actionOf(kindOf(tools, name), input, tools) ?? { type: "other", name: tools.forwardedName?.(name, input) ?? name };

/** Says the call, and the task list that it sets, if any. */
export function sayCall(say: Say, tools: Tools, { id, name, input, inherited }: ToolCall): void {
  say({ kind: "call", id, action: toolAction(tools, name, input), input: argumentText(input), inherited });
  if (kindOf(tools, name) === "todos") say({ kind: "todos", items: todoItems(input?.todos ?? input?.todoList) });
}

function actionOf(kind: Kind | undefined, input: Json | undefined, tools: Tools): Action | undefined {
  const path = filePath(field(input, "path"));
  switch (kind) {
    case "read":
      return { type: "read", path: path || "a file", whole: !field(input, "part") };
    case "search":
      return { type: "search", query: text(field(input, "query")) };
    case "edit":
    case "write":
      return {
        type: "edit",
        paths: path ? [path] : [],
        content: kind === "write" ? text(field(input, "content")) : undefined,
      };
    case "command":
      return shellAction(text(input?.command) || list(input?.commands).map(text).join("; "));
    case "fetch":
      return { type: "fetch", target: text(field(input, "target")) };
    case "proposePlan":
      return { type: "propose-plan", markdown: text(input?.plan) };
    case "dispatch": {
      const { description: label, model, reasoning_effort: effort } = input ?? {};
      return dispatchAction(
        { label, brief: text(field(input, "brief")), role: field(input, "role"), model, effort },
        tools,
      );
    }
    default:
      return kind && { type: "bookkeeping" };
  }
}

/** What a call asks of a subagent, as the agent logged it. */
type Dispatched = Partial<Record<"label" | "role" | "model" | "effort", Json>> & { brief: string };

export function dispatchAction(
  { brief, ...asked }: Dispatched,
  { builtInRoles, inheritingRoles, selectable = false, unwrap = unwrapCommon }: Tools,
): DispatchAction {
  const role = optional(asked.role);
  const model = optional(text(asked.model).replace(/^(default|inherit|auto)$/, ""));
  const isBuiltIn = !role || Boolean(builtInRoles?.test(role));
  return {
    type: "dispatch",
    label: text(asked.label) || brief,
    brief,
    briefHash: hash(unwrap(brief)),
    role,
    preset: isBuiltIn ? undefined : role,
    model,
    effort: optional(asked.effort),
    selectable: selectable || model !== undefined,
    hostPicksModel: isBuiltIn && !inheritingRoles?.test(role ?? ""),
  };
}
