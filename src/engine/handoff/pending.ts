// The handoff that waits for a folder's next session. Only saving makes one, so no file in a project can offer itself.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { MINUTE } from "../../core/calendar";
import type { Handoff } from "../../core/handoff/handoff";
import { type Delivered, PENDING_MINUTES } from "../../core/handoff/resuming";
import { fingerprint } from "../../core/hash";
import type { Machine } from "../machine/machine";
import { entryAt } from "../platform/disk";
import { realPath } from "../platform/files";
import type { Store } from "../platform/store";
import { comparable } from "../platform/workspace";

/** The text stays out of Leeway's folder. Its digest tells whether the file is still what the user saved. */
interface Pending extends Omit<Delivered, "text"> {
  folder: string;
  savedAt: number;
  sha256: string;
}

const identityOf = (folder: string): string => comparable(realPath(folder));
const pathFor = (store: Store, folder: string): string => store.path("pending", `${fingerprint(folder)}.json`);
const digestOf = (content: string | Buffer): string => createHash("sha256").update(content).digest("hex");

/** It replaces any earlier one. False if Leeway's folder cannot be written, which does not spoil the handoff itself. */
export function leavePending({ store, problems }: Machine, { cwd, checkpoint, plan }: Handoff, now: number): boolean {
  const folder = identityOf(cwd);
  const path = pathFor(store, folder);
  const pending: Pending = {
    folder,
    savedAt: now,
    checkpoint: checkpoint.path,
    plan: plan?.path,
    sha256: digestOf(checkpoint.text),
  };
  const write = (): boolean => {
    store.write(path, JSON.stringify(pending));
    return true;
  };
  return problems.guard(path, "Not written", write) ?? false;
}

/** Of all the sessions that ask, one gets it. */
export function takePending(store: Store, cwd: string, now: number): Delivered | undefined {
  const folder = identityOf(cwd);
  const pending = store.readJson<Pending>(pathFor(store, folder));
  if (pending?.folder !== folder) return undefined;
  const { savedAt, checkpoint, plan, sha256 } = pending;
  const isRecent = Math.abs(now - savedAt) <= PENDING_MINUTES * MINUTE;
  if (!isRecent || !entryAt(checkpoint)?.isFile()) return undefined;
  const bytes = readFileSync(checkpoint);
  if (!store.isFirst(`handoff ${savedAt} ${checkpoint}`)) return undefined;
  return { checkpoint, plan, text: digestOf(bytes) === sha256 ? bytes.toString() : undefined };
}
