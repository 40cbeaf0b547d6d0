import type { Range } from "../core/estimate/range";
import { plural } from "../core/text";
import { percent, range } from "./format";

export function estimateSentence(
  subject: string,
  { tokens, model, shareOfRoom, skipped }: { tokens: Range; model?: string; shareOfRoom?: number; skipped?: number },
): string {
  const without = skipped ? `, without ${plural(skipped, "file that is", "files that are")} not text` : "";
  const size = `${subject}: ${range(tokens)} tokens${model ? ` for ${model}` : ""}${without}.`;
  if (shareOfRoom === undefined) return size;
  return `${size} That is ${shareOfRoom < 1 ? "under 1%" : `about ${percent(shareOfRoom)}`} of the room left in this session.`;
}
