import type { Tools } from "../kit/tools";
import { unwrap } from "./prompts";

export const TOOLS: Tools = {
  read: /^view$/,
  search: /^(grep|glob|rg)$/,
  edit: /^(edit|str_replace|apply_patch)$/,
  write: /^create$/,
  command: /^(bash|powershell)$/,
  fetch: /^web_(fetch|search)$/,
  dispatch: /^task$/,
  bookkeeping: /^(report_intent|read_agent|read_bash|update_todo)$/,
  builtInRoles: /^(task|explore|general-purpose|code-review|research)$/,
  selectable: true,
  unwrap,
};
