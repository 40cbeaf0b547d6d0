// How a tool call ended. Its output opens with a few lines of Codex's own, and a script may pass on a command's as JSON.
import type { ToolResult } from "../../core/events";
import { type Json, list, parseJson, text } from "../kit/json";

const HEADER = /^(?:(?:Chunk ID|Wall time|Process|Original token|Exit code|Total output|Script)\b.*\n){1,5}Output:\n/;
const HEADER_WITHIN = 400;
const FAILURE = /^Script failed|^apply_patch verification failed/;
const STOPPED = /^(?:.*\n)?aborted by user|^(?:\w+ failed\b|failed to parse)/;
const DECLINED = /^.{0,200}\brejected by (?:the )?user/;

export const exitCodeIn = (holder: Json | undefined): number | undefined =>
  typeof holder?.exit_code === "number" ? holder.exit_code : undefined;

/** `logged` is the exit code that another record gave. */
export function endingOf(
  output: string,
  logged: number | undefined,
): Pick<ToolResult, "failed" | "status" | "job" | "printed"> {
  const opening = output.slice(0, HEADER_WITHIN);
  const header = HEADER.exec(opening)?.[0] ?? "";
  const body = output.slice(header.length);
  const chunks = /^\s*\{"chunk_id"/.test(body) ? list(body.split("\n").map(parseJson)) : [];
  const printed = chunks.length ? chunks.map((chunk) => text(chunk.output)).join("\n") : header ? body : undefined;
  const stated = /^(?:Process exited with code|Exit code:) (-?\d+)/m.exec(
    header || opening.split("\n", 1).join(""),
  )?.[1];
  const codes = [logged, stated && Number(stated), ...chunks.map(exitCodeIn)].filter(
    (code) => typeof code === "number",
  );
  const failed = codes.some((code) => code > 0) || FAILURE.test(opening);
  const job =
    /running with (?:session|cell) ID (\w+)/.exec(header)?.[1] ?? chunks.find((chunk) => chunk.session_id)?.session_id;

  if (job) return { failed, printed, status: "running", job: String(job) };
  if (!header && DECLINED.test(opening)) return { failed, status: "declined" };
  if (!header && STOPPED.test(opening)) return { failed, status: "not-run" };
  return { failed, printed, status: !failed && codes.includes(0) ? "exit-zero" : undefined };
}
