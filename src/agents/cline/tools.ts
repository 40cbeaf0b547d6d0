import type { Tools } from "../kit/tools";
import { unwrap } from "./prompts";

export const SESSION_TOOLS: Tools = {
  read: /^read_files?$/,
  search: /^search_(codebase|files)$/,
  edit: /^(editor|apply_patch|replace_in_file)$/,
  write: /^write_to_file$/,
  command: /^(run_commands|execute_command)$/,
  fetch: /^fetch_web_content$/,
  dispatch: /^spawn_agent$/,
  unwrap,
};

export const TASK_TOOLS: Tools = {
  read: /^readFile$/,
  search: /^(searchFiles|codebaseSearch|listFiles\w*|listCodeDefinitionNames)$/,
  edit: /^(editedExistingFile|appliedDiff|insertContent|searchAndReplace|fileDeleted)$/,
  write: /^newFileCreated$/,
  command: /^command$/,
  fetch: /^web(Fetch|Search)$/,
  todos: /^updateTodoList$/,
};
