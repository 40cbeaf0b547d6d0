// No file is overwritten, so a name that is taken gets the next number.
import { basename, dirname, join } from "node:path";
import type { Handoff } from "../../core/handoff/handoff";
import { entryAt } from "../platform/disk";
import { statOf } from "../platform/files";

const isTaken = (path: string): boolean => Boolean(statOf(dirname(path))?.isDirectory() && entryAt(path));

export function freeName(folder: string, stem: string, reserved: string[] = []): string {
  for (let copy = 1; ; copy++) {
    const path = join(folder, `${stem}${copy > 1 ? `-${copy}` : ""}.md`);
    if (!isTaken(path) && !reserved.includes(path)) return path;
  }
}

/** Another handoff may have been saved since this one was previewed. */
export function underFreeNames(handoff: Handoff): Handoff {
  const { checkpoint, plan } = handoff;
  const newFiles = [checkpoint.path, ...(plan?.text === undefined ? [] : [plan.path])];
  return newFiles.filter(isTaken).reduce(withNextName, handoff);
}

function withNextName(handoff: Handoff, taken: string): Handoff {
  const { folder, checkpoint, plan, indexLine, resumePrompt } = handoff;
  const stem = basename(taken, ".md");
  // A title may end in a number too.
  const unnumbered = stem.replace(/-\d+$/, "");
  const free = freeName(folder, isTaken(join(folder, `${unnumbered}.md`)) ? unnumbered : stem);
  const moved = (path: string): string => (path === taken ? free : path);
  const reworded = (text: string): string => text.replaceAll(basename(taken), () => basename(free));
  return {
    ...handoff,
    checkpoint: { path: moved(checkpoint.path), text: reworded(checkpoint.text) },
    plan: plan && { ...plan, path: moved(plan.path) },
    indexLine: reworded(indexLine),
    resumePrompt: reworded(resumePrompt),
  };
}
