import { shellAction } from "../../core/activity/shell";
import type { Action, TodoItem } from "../../core/events";
import { argumentText, contentText, type Json, list, parseJson, text, todoItems, todoStatus } from "../kit/json";
import { dispatchAction, type Tools } from "../kit/tools";
import { unwrap } from "./prompts";

const STRING = String.raw`"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|\`[^\`]*\``;
const SCRIPT_COMMAND = new RegExp(String.raw`\bcmd"?\s*:\s*(${STRING})`, "g");
const SCRIPT_PLAN_ITEM = new RegExp(String.raw`\bstep"?\s*:\s*(${STRING})\s*,\s*"?status"?\s*:\s*["'](\w+)`, "g");
const PATCHED_FILE = /\*\*\* (?:Update|Add|Delete) File: ((?:[^\n"\\]|\\[^n]){1,4096})/g;
/** Matching a string of many millions of characters would overflow the stack. */
const LONGEST_SEARCHED_SCRIPT = 1_000_000;

const SUBAGENTS: Tools = {
  builtInRoles: /^(default|worker|explorer)$/,
  inheritingRoles: /.*/,
  selectable: true,
  unwrap,
};

const unquote = (literal = ""): string => text(parseJson(literal)) || literal.slice(1, -1);

export interface Call {
  action: Action;
  input: string;
  plan?: TodoItem[];
}

export function callOf(payload: Json): Call {
  const name = text(payload.name);
  const input = text(payload.arguments ?? payload.input);
  const fields = parseJson(payload.arguments) ?? payload.action;
  if (name === "exec") return { input, ...scriptCall(input) };
  if (name === "update_plan") return { input, action: { type: "bookkeeping" }, plan: todoItems(fields?.plan) };
  return { input, action: patchAction(input) ?? directAction(name, fields) };
}

/** Hooks get each call by itself, also from inside a script. */
export const hookAction = (name: string, input: Json | undefined): Action =>
  patchAction(text(input?.command)) ?? directAction(/^Agent$|spawn_agent$/.test(name) ? "spawn_agent" : name, input);

function directAction(name: string, fields: Json | undefined): Action {
  const command = fields?.cmd ?? fields?.command;
  if (command) {
    const words = list(command).map(text);
    const line = /^-l?c$/.test(words[1] ?? "") ? (words[2] ?? "") : words.join(" ") || text(command);
    return shellAction(line, text(fields?.workdir));
  }
  if (name === "view_image") return { type: "read", path: text(fields?.path), whole: true };
  if (/^(wait|wait_agent|write_stdin|close_agent|list_agents)$/.test(name))
    return { type: "bookkeeping", awaits: argumentText(fields?.session_id ?? fields?.cell_id) || undefined };
  if (name !== "spawn_agent") return { type: "other", name };
  const { task_name: label, agent_type: role, model, reasoning_effort: effort, message, items } = fields ?? {};
  return dispatchAction({ label, brief: text(message) || contentText(items), role, model, effort }, SUBAGENTS);
}

function patchAction(input: string): Action | undefined {
  if (!input.includes("*** Begin Patch")) return undefined;
  const paths = [...input.matchAll(PATCHED_FILE)].map((match) => (match[1] as string).trim());
  const addsOneFile = paths.length === 1 && input.includes("*** Add File");
  const added = (): string =>
    input
      .split(/\n|\\n/)
      .filter((line) => line.startsWith("+"))
      .map((line) => line.slice(1))
      .join("\n");
  return { type: "edit", paths, content: addsOneFile ? added() : undefined };
}

/** In code mode the model writes a script, and only its text says which tools it calls. */
function scriptCall(script: string): Omit<Call, "input"> {
  const opening = script.slice(0, LONGEST_SEARCHED_SCRIPT);
  const items = opening.includes("update_plan") ? [...opening.matchAll(SCRIPT_PLAN_ITEM)] : [];
  const plan = items.length
    ? items.map(([, step, status]) => ({ title: unquote(step), status: todoStatus(status) }))
    : undefined;
  const command = [...opening.matchAll(SCRIPT_COMMAND)].map((match) => unquote(match[1])).join("; ");
  const tool = /tools\.(\w+)/.exec(script)?.[1] ?? "exec";
  const awaits = tool === "write_stdin" ? /\bsession_id"?\s*:\s*(\d+)/.exec(opening)?.[1] : undefined;
  const rest: Action =
    plan || awaits ? { type: "bookkeeping", awaits } : directAction(tool === "spawn_agent" ? "exec" : tool, undefined);
  return { plan, action: patchAction(script) ?? (command ? shellAction(command) : rest) };
}
