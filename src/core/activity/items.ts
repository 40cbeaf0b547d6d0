import type { Action } from "../events";
import { safeLabel } from "../privacy/patterns";
import { clip, fileName, oneLine } from "../text";

export type Category = "prompts" | "reads" | "searches" | "commands" | "subagents" | "output" | "injected";

/** One thing that entered the context. */
export interface Item {
  category: Category;
  label: string;
  tokens: number;
  /** Tokens that may or may not be there: images, results that the log cut or lacks. */
  doubt: number;
}

/** A tool call as it is remembered until its result arrives: no bodies, and nothing secret. */
export interface Call {
  id: string;
  type: Action["type"];
  /** The file, command or search concerned. */
  subject: string;
  /** Equal for calls that are the same. */
  signature: number;
  paths?: string[];
  whole?: boolean;
  purpose?: "tests" | "checks" | "commit";
  exploring?: boolean;
}

const LONGEST_PATH = 70;

export function projectPath(path: string, cwd = ""): string {
  const [file, root] = [path.replaceAll("\\", "/"), `${cwd.replaceAll("\\", "/")}/`];
  return oneLine(cwd && file.startsWith(root) ? file.slice(root.length) : file.replace(/^\.\//, ""));
}

const shortPath = (path: string): string =>
  path.length > LONGEST_PATH ? `…/${clip(fileName(path), LONGEST_PATH)}` : path;

export function subjectOf(action: Action, cwd?: string): string {
  const local = (text: string): string => (cwd ? text.replaceAll(`${cwd}/`, "") : text);
  switch (action.type) {
    case "read":
      return shortPath(projectPath(action.path, cwd));
    case "edit":
      return shortPath(projectPath(action.paths[0] ?? "a file", cwd));
    case "search":
      return safeLabel(local(action.query));
    case "command":
      return safeLabel(local(action.command));
    case "fetch":
      return safeLabel(action.target);
    case "dispatch":
      return safeLabel(action.label || action.role || "subagent");
    case "other":
      return clip(oneLine(action.name), LONGEST_PATH);
    case "propose-plan":
      return "the plan";
    case "bookkeeping":
      return "the task list";
  }
}

export function callLabel({ type, subject }: Call): string {
  if (type === "edit") return `edit of ${subject}`;
  if (type === "dispatch") return `brief for “${subject}”`;
  if (type === "propose-plan" || type === "bookkeeping") return subject;
  return type === "command" ? `command ${subject}` : `call of ${subject}`;
}

export function describeResult(call: Call | undefined): Pick<Item, "category" | "label"> {
  switch (call?.type) {
    case "read":
      return { category: "reads", label: `read of ${call.subject}` };
    case "search":
      return { category: "searches", label: `search ${call.subject}` };
    case "fetch":
      return { category: "searches", label: `fetch of ${call.subject}` };
    case "dispatch":
      return { category: "subagents", label: `result of “${call.subject}”` };
    case "edit":
      return { category: "commands", label: `echo of the edit of ${call.subject}` };
    case "propose-plan":
      return { category: "commands", label: "the plan, repeated on approval" };
    case "bookkeeping":
      return { category: "commands", label: "output of a background task" };
    case undefined:
      return { category: "commands", label: "tool output" };
    default:
      return { category: "commands", label: `output of ${call?.subject}` };
  }
}
