import type { EventBody } from "../../core/events";

type Result = Extract<EventBody, { kind: "result" }>;

/** Further in, the word is the output's own and not a notice. */
const NOTICE_WITHIN = 200;

/** `ownNotice` is how the agent says that it cut an output short, besides the word "truncated". */
export function resultEvent(result: Omit<Result, "kind" | "cutShort">, ownNotice?: string): Result {
  const ends = result.text.slice(0, NOTICE_WITHIN) + result.text.slice(-NOTICE_WITHIN);
  const cutShort = /\btruncated\b/.test(ends) || (ownNotice !== undefined && ends.includes(ownNotice));
  return { kind: "result", ...result, cutShort };
}
