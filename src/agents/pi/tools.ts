import type { Tools } from "../kit/tools";

export const TOOLS: Tools = {
  read: /^read$/,
  search: /^(grep|find|ls)$/,
  edit: /^edit$/,
  write: /^write$/,
  command: /^bash$/,
  dispatch: /^subagent$/,
};
