// The one way in which Leeway writes a file. The usual libraries take a short write on a full disk for a whole one.
import { mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";

export interface FileWrite {
  path: string;
  content: string | Buffer;
  /** It can be made again, so it need not survive a power cut. */
  disposable?: boolean;
}

/** Readers see a file's old content or its new, never a part. A failure leaves the old. */
export function writeFiles(writes: FileWrite[]): void {
  for (const { path, content, disposable } of writes) {
    const draft = `${path}.${Math.random().toString(36).slice(2)}.tmp`;
    try {
      mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
      writeFileSync(draft, content, { mode: 0o600, flush: !disposable });
      renameSync(draft, path);
    } catch (error) {
      rmSync(draft, { force: true });
      throw error;
    }
  }
}
