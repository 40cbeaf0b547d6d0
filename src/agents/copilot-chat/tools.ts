import type { Tools } from "../kit/tools";

export const TOOLS: Tools = {
  read: /^read_file$/,
  search: /^((grep|file|semantic)_search|list_dir|list_code_usages)$/,
  edit: /^((multi_)?replace_string_in_file|insert_edit_into_file|apply_patch)$/,
  write: /^create_file$/,
  command: /^run_in_terminal$/,
  fetch: /^fetch_webpage$/,
  dispatch: /^runSubagent$/,
  todos: /^manage_todo_list$/,
  bookkeeping: /^get_terminal_output$/,
};
