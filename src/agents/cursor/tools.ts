import { text } from "../kit/json";
import type { Tools } from "../kit/tools";
import { unwrap } from "./prompts";

/** Transcripts have the names that the model sees, and the database the editor's own. */
export const TOOLS: Tools = {
  read: /^(Read(File)?|read_file(_v2)?)$/,
  search:
    /^(Grep|Glob|LS|rg|SemanticSearch|grep(_search)?|ripgrep_raw_search|glob_file_search|codebase_search|list_dir(_v2)?)$/,
  edit: /^(StrReplace|Edit|Delete|ApplyPatch|search_replace|edit_file(_v2)?|delete_file)$/,
  write: /^[Ww]rite$/,
  command: /^(Shell|run_terminal_(cmd|command_v2))$/,
  fetch: /^(Web(Fetch|Search)|web_(fetch|search))$/,
  proposePlan: /^(CreatePlan|create_plan)$/,
  dispatch: /^(Task|Subagent|task_v2)$/,
  todos: /^(TodoWrite|todo_write)$/,
  builtInRoles: /^(unspecified|generalPurpose|general-purpose|explore|shell|bash|browser.*)$/,
  selectable: true,
  unwrap,
  forwardedName: (name, input) =>
    name === "CallMcpTool" && input?.server ? `mcp__${text(input.server)}__${text(input.toolName)}` : undefined,
};
