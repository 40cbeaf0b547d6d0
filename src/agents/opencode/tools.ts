import type { Tools } from "../kit/tools";

export const TOOLS: Tools = {
  read: /^read$/,
  search: /^(grep|glob|list|codesearch)$/,
  edit: /^(edit|multiedit|patch|apply_patch)$/,
  write: /^write$/,
  command: /^(bash|shell)$/,
  fetch: /^web(fetch|search)$/,
  dispatch: /^(task|subagent)$/,
  todos: /^todowrite$/,
  bookkeeping: /^todoread$/,
  builtInRoles: /^(general|explore)$/,
  inheritingRoles: /^(general|explore)$/,
};
