import type { ToolResult } from "../../core/events";

/** Further in, the word is the output's own and not a notice. */
const NOTICE_WITHIN = 200;

/** `ownNotice` is how the agent says that it cut an output short, besides the word "truncated". */
export function resultEvent(result: Omit<ToolResult, "kind" | "cutShort">, ownNotice?: string): ToolResult {
  const ends = result.text.slice(0, NOTICE_WITHIN) + result.text.slice(-NOTICE_WITHIN);
  const cutShort = /\btruncated\b/.test(ends) || (ownNotice !== undefined && ends.includes(ownNotice));
  return { kind: "result", ...result, cutShort };
}

/** For an agent that marks every command whose exit code is not zero. */
export const exitStatus = (failed: boolean): Pick<ToolResult, "failed" | "status"> =>
  failed ? { failed } : { failed, status: "exit-zero" };
