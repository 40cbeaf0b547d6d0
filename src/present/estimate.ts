import type { Range } from "../core/estimate/range";
import { percent, range } from "./format";

export function estimateSentence(
  subject: string,
  { tokens, model, shareOfRoom }: { tokens: Range; model?: string; shareOfRoom?: number },
): string {
  const size = `${subject}: ${range(tokens)} tokens${model ? ` for ${model}` : ""}.`;
  if (shareOfRoom === undefined) return size;
  return `${size} That is ${shareOfRoom < 1 ? "under 1%" : `about ${percent(shareOfRoom)}`} of the room left in this session.`;
}
