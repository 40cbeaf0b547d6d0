const PATIENCE_MS = 700;
const CLEAR_LINE = "\x1b[K";

/** One line on a terminal, which is gone when the answer comes. */
export function showProgress(done: number, total: number): void {
  if (performance.now() < PATIENCE_MS || !process.stderr.isTTY) return;
  // The cursor goes back to the line's start, so whatever follows an interruption is written over it.
  process.stderr.write(done < total ? `${CLEAR_LINE}Reading transcripts: ${done} of ${total}\r` : CLEAR_LINE);
}
