import type { Tools } from "../kit/tools";

export const TOOLS: Tools = {
  read: /^read_(file|many_files)$/,
  search: /^(glob|grep_search|search_file_content|list_directory)$/,
  edit: /^replace$/,
  write: /^write_file$/,
  command: /^run_shell_command$/,
  fetch: /^(web_fetch|google_web_search)$/,
  dispatch: /^(invoke_agent|delegate_to_agent|generalist|codebase_investigator|cli_help)$/,
  todos: /^write_todos$/,
  bookkeeping: /^(complete_task|update_topic)$/,
  builtInRoles: /^(generalist|codebase_investigator|cli_help|browser_agent)$/,
};
