import { writeSync } from "node:fs";

/** A pipe always has room for this much. */
const SHORT_OUTPUT = 4000;

/** Setting up `process.stdout` takes a tenth of a quick command's time, so a short answer goes around it. */
export function print(text: string): void {
  if (text.length < SHORT_OUTPUT && process.platform !== "win32") writeSync(1, text);
  else process.stdout.write(text);
}
