import type { Detection } from "./detection";

/** Detections that touch become one mark, named for the first. */
export function redact(text: string, detections: Detection[]): string {
  let result = "";
  let done = 0;
  for (const { kind, start, end } of detections.toSorted((a, b) => a.start - b.start)) {
    if (start > done || !result) result += `${text.slice(done, start)}[redacted ${kind}]`;
    done = Math.max(done, end);
  }
  return result + text.slice(done);
}
