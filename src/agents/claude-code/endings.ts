// How a tool call ended. Claude Code says it only in the sentences that it writes for the model.
import type { ToolResult } from "../../core/events";
import { isTrue, type Json, optional } from "../kit/json";

const DECLINED = "The user doesn't want to";
const REASON = /the user said:\n(?!The user wants to clarify)([\s\S]*?)(?:\n\nNote: The user's next message|$)/;
const NOT_RUN =
  /^(?:<tool_use_error>|\[Request interrupted|Permission (?:to|for)|Claude requested permissions|This (?:Bash )?command (?:requires|contains)|(?:Hook )?PreToolUse|Tool permission)/;
const BACKGROUND = /^Command .{0,80}background.{0,20}\bID: (\w+)/;
const ANSWERS =
  /^(?:User has answered your questions|Your questions have been answered): ([\s\S]*)\. You can now continue/;

export function endingOf(
  output: string,
  failed: boolean,
  { toolUseResult: detail, toolDenialKind }: Json,
): Pick<ToolResult, "failed" | "status" | "job" | "said"> {
  if (failed && output.startsWith(DECLINED)) return { failed, status: "declined", said: REASON.exec(output)?.[1] };
  if (isTrue(detail?.interrupted) || toolDenialKind || (failed && NOT_RUN.test(output)))
    return { failed, status: "not-run" };
  if (failed) return { failed };
  if (output.startsWith("<retrieval_status>")) {
    const code = /<exit_code>(\d+)/.exec(output)?.[1];
    return { failed, status: code === "0" ? "exit-zero" : code ? undefined : "running" };
  }
  const job = optional(detail?.backgroundTaskId) ?? BACKGROUND.exec(output)?.[1];
  return job ? { failed, status: "running", job } : { failed, status: "exit-zero", said: ANSWERS.exec(output)?.[1] };
}
