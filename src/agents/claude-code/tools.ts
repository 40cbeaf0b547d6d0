import { shellAction } from "../../core/activity/shell";
import type { Action, DispatchAction } from "../../core/events";
import { hash } from "../../core/hash";
import { filePath, type Json, optional, text } from "../kit/json";
import { unwrap } from "./prompts";

const BUILT_IN_ROLES = [
  "general-purpose",
  "claude",
  "fork",
  "Explore",
  "Plan",
  "claude-code-guide",
  "statusline-setup",
  "Bash",
];
const BOOKKEEPING = /^(Todo(Write|Read)|Task(Create|Update|List|Get|Stop)|ToolSearch|EnterPlanMode|KillShell|Sleep)$/;

/** `folder` is where the shell stands, if an earlier command has left it outside the session's own. */
export function actionOf(name: string, input: Json | undefined, version: string, folder?: string): Action {
  switch (name) {
    case "Read":
      return { type: "read", path: filePath(input?.file_path), whole: !input?.offset && !input?.limit };
    case "Grep":
    case "Glob":
    case "LS":
      return { type: "search", query: text(input?.pattern ?? input?.path) };
    case "Write":
      return { type: "edit", paths: [filePath(input?.file_path)], content: text(input?.content) };
    case "Edit":
    case "MultiEdit":
    case "NotebookEdit":
      return { type: "edit", paths: [filePath(input?.file_path ?? input?.notebook_path)] };
    case "Bash":
    case "PowerShell":
      return shellAction(text(input?.command), folder);
    case "WebFetch":
    case "WebSearch":
      return { type: "fetch", target: text(input?.url ?? input?.query) };
    case "ExitPlanMode":
    case "exit_plan_mode":
      return { type: "propose-plan", markdown: text(input?.plan) };
    case "TaskOutput":
      return { type: "bookkeeping", awaits: optional(input?.task_id) };
    case "Agent":
    case "Task":
      return dispatchOf(input, version);
    default:
      return BOOKKEEPING.test(name) ? { type: "bookkeeping" } : { type: "other", name };
  }
}

function dispatchOf(input: Json | undefined, version: string): DispatchAction {
  const role = text(input?.subagent_type) || "general-purpose";
  const isBuiltIn = BUILT_IN_ROLES.includes(role);
  const [major = 0, minor = 0, patch = 0] = version.split(".").map(Number);
  const release = major * 1e6 + minor * 1e3 + patch;
  const inherits = ["general-purpose", "claude", "fork"].includes(role) || (role === "Explore" && release >= 2_001_358);
  return {
    type: "dispatch",
    label: text(input?.description),
    brief: text(input?.prompt),
    briefHash: hash(unwrap(text(input?.prompt))),
    role,
    preset: isBuiltIn ? undefined : role,
    model: optional(input?.model),
    selectable: input?.model !== undefined || release >= 2_001_072,
    hostPicksModel: isBuiltIn && (!inherits || release < 2_001_000),
  };
}
