import type { Action, EventOf } from "../events";
import { hash } from "../hash";
import { safeLabel } from "../privacy/patterns";
import { clip, fileName, oneLine } from "../text";
import { type CommandPurpose, purposeOf } from "./purpose";

export type Category = "prompts" | "reads" | "searches" | "commands" | "subagents" | "output" | "injected";

/** How much one thing added to the context. */
export interface Size {
  category: Category;
  tokens: number;
  /** Tokens that may or may not be there: images, results that the log cut or lacks. */
  doubt: number;
}

export type Origin =
  | { kind: "prompt" | "reply" | "subagent-result" }
  | { kind: "injected"; label: string }
  | { kind: "call"; call: Subject }
  /** A result whose call is not in the log has none. */
  | { kind: "result"; call?: Subject };

export interface Item extends Size {
  origin: Origin;
}

/** What a verdict needs of a tool call until its result arrives. It holds no text but paths and names. */
export interface Call {
  id: string;
  type: Action["type"];
  paths?: string[];
  purpose?: CommandPurpose;
  exploring?: boolean;
  /** The model that a dispatch asked for. */
  model?: string;
  /** The name of a tool that Leeway has no type for. */
  tool?: string;
}

export interface Subject {
  type: Action["type"];
  /** The file, command or search concerned, redacted and cut short. */
  subject: string;
}

export interface DescribedCall extends Call, Subject {
  /** Equal for calls that are the same. */
  signature: number;
  /** It read or wrote a whole file. */
  whole: boolean;
}

const LONGEST_PATH = 70;

export function projectPath(path: string, cwd = ""): string {
  const [file, root] = [path.replaceAll("\\", "/"), `${cwd.replaceAll("\\", "/")}/`];
  return oneLine(cwd && file.startsWith(root) ? file.slice(root.length) : file.replace(/^\.\//, ""));
}

const shortPath = (path: string): string =>
  path.length > LONGEST_PATH ? `…/${clip(fileName(path), LONGEST_PATH)}` : path;

function subjectOf(action: Action, cwd?: string): string {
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
    case "bookkeeping":
      return "";
  }
}

export function callOf({ id, action }: EventOf<"call">, cwd?: string): Call {
  const { type } = action;
  switch (action.type) {
    case "read":
      return { id, type, paths: [projectPath(action.path, cwd)] };
    case "edit":
      return { id, type, paths: action.paths.map((path) => projectPath(path, cwd)) };
    case "command":
      return { id, type, purpose: purposeOf(action.command) };
    case "dispatch": {
      const exploring = /explor|research|investigat|scout/i.test(`${action.role} ${action.label}`);
      return { id, type, exploring, model: action.model };
    }
    case "other":
      return { id, type, tool: subjectOf(action) };
    default:
      return { id, type };
  }
}

export function describeCall(call: Call, { action, input }: EventOf<"call">, cwd?: string): DescribedCall {
  return {
    ...call,
    subject: subjectOf(action, cwd),
    signature: hash(action.type === "command" ? action.command : input),
    whole: action.type === "read" ? action.whole : action.type === "edit" && action.content !== undefined,
  };
}

const RESULT_CATEGORIES: Partial<Record<Action["type"], Category>> = {
  read: "reads",
  search: "searches",
  fetch: "searches",
  dispatch: "subagents",
};

export const categoryOfResult = (call: Call | undefined): Category =>
  (call && RESULT_CATEGORIES[call.type]) ?? "commands";
