// Agents name their tools differently, but their arguments alike. Each agent gives only its table of names.

import { shellAction } from "../../core/activity/shell";
import type { Action, DispatchAction, EventBody } from "../../core/events";
import { argumentText, filePath, type Json, list, optional, text, todoItems } from "./json";

const KINDS = [
  "read",
  "search",
  "edit",
  "write",
  "command",
  "fetch",
  "plan",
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

export function callEvents(
  tools: Tools,
  id: string,
  name: string,
  input: Json | undefined,
  inherited?: boolean,
): EventBody[] {
  const kind = KINDS.find((each) => tools[each]?.test(name));
  const action = actionOf(kind, input, tools) ?? { type: "other", name };
  const call: EventBody = { kind: "call", id, action, input: argumentText(input), inherited };
  return kind === "todos" ? [call, { kind: "todos", items: todoItems(input?.todos ?? input?.todoList) }] : [call];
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
    case "plan":
      return { type: "propose-plan", markdown: text(input?.plan) };
    case "dispatch":
      return dispatchOf(input, tools);
    default:
      return kind && { type: "bookkeeping" };
  }
}

function dispatchOf(
  input: Json | undefined,
  { builtInRoles, inheritingRoles, selectable = false }: Tools,
): DispatchAction {
  const role = optional(field(input, "role"));
  const brief = text(field(input, "brief"));
  const model = optional(text(input?.model).replace(/^(default|inherit|auto)$/, ""));
  const isBuiltIn = !role || Boolean(builtInRoles?.test(role));
  return {
    type: "dispatch",
    label: text(input?.description) || brief,
    brief,
    role,
    preset: isBuiltIn ? undefined : role,
    model,
    effort: optional(input?.reasoning_effort),
    selectable: selectable || model !== undefined,
    hostPicksModel: isBuiltIn && !inheritingRoles?.test(role ?? ""),
  };
}
