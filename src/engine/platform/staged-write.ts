// One file's part in a write. A draft is renamed over the file, so readers see the old content or the new.
// Where that would cut a hard link, a mount or the owner, the file is overwritten with a copy beside it.
import {
  fchmodSync,
  fchownSync,
  fstatSync,
  fsyncSync,
  mkdirSync,
  readFileSync,
  rmdirSync,
  type Stats,
  unlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname } from "node:path";
import {
  endOfLinks,
  entryAt,
  fileError,
  flushFolder,
  hasCode,
  missingFolders,
  overwrite,
  refuseUnlessFile,
  refuseUnlessPermitted,
  rename,
  tryLink,
  withOpenFile,
} from "./disk";
import { system } from "./system";
import type { FileWrite } from "./write";
import { conflict, holds } from "./write-conflict";

export class StagedWrite {
  readonly #content: Buffer | null;
  /** The path, with its symbolic links followed. */
  #target: string;
  #old?: Stats;
  #draft?: string;
  /** The old content, ready to be renamed back, which needs no free space. */
  #backup?: string;
  #mustKeepInode = false;
  #madeFolders: string[] = [];
  readonly #drafts = new Set<string>();
  #undo?: () => void;

  constructor(readonly write: FileWrite) {
    this.#target = write.path;
    this.#content = typeof write.content === "string" ? Buffer.from(write.content) : write.content;
  }

  /** Does what takes time and space, and leaves the file as it is. */
  stage({ undoable }: { undoable: boolean }): void {
    this.#inspect();
    if (!this.#content) return;
    if (!this.#old) this.#makeFolders();
    if (!this.#mustKeepInode) this.#draft = this.#writeDraft(this.#content);
    if (undoable && this.#old && !this.#mustKeepInode) this.#backup = this.#writeDraft(readFileSync(this.#target));
  }

  refuseConflict(): void {
    const { expected, path } = this.write;
    if (expected !== undefined && !holds(this.#target, expected)) throw conflict(path);
  }

  commit(): void {
    if (!this.#content) this.#remove();
    else if (this.#draft && !this.#mustKeepInode) this.#replace(this.#draft, this.#content);
    else this.#overwrite(this.#content);
  }

  /** False if the file could not be put back as it was. */
  rollBack(): boolean {
    try {
      this.#undo?.();
      return true;
    } catch {
      return false;
    } finally {
      this.removeDrafts();
      for (const folder of this.#madeFolders) ignoringErrors(() => rmdirSync(folder));
    }
  }

  removeDrafts(): void {
    for (const draft of this.#drafts) ignoringErrors(() => unlinkSync(draft));
  }

  flushFolders(): void {
    if (this.write.disposable) return;
    for (const entry of [this.#target, ...this.#madeFolders]) flushFolder(dirname(entry));
  }

  #inspect(): void {
    this.#old = entryAt(this.#target);
    if (this.#old?.isSymbolicLink() && !this.write.noFollow) {
      this.#target = endOfLinks(this.#target);
      this.#old = entryAt(this.#target);
    }
    if (!this.#old) return;
    if (this.write.expected === null) throw conflict(this.write.path);
    refuseUnlessFile(this.#old);
    // A rename asks only the folder's permission, and root is never refused.
    if (!(this.#old.mode & 0o222)) throw fileError("EREADONLY", "it is read-only");
    if (this.write.disposable) return;
    refuseUnlessPermitted(this.#target);
    this.#mustKeepInode = this.#old.nlink > 1;
  }

  #makeFolders(): void {
    this.#madeFolders = missingFolders(this.#target);
    if (this.#madeFolders.length) mkdirSync(dirname(this.#target), { recursive: true, mode: 0o700 });
  }

  #newDraftPath(): string {
    const draft = `${this.#target}.${Math.random().toString(36).slice(2)}.tmp`;
    this.#drafts.add(draft);
    return draft;
  }

  #writeDraft(content: Buffer): string {
    const draft = this.#newDraftPath();
    const fill = (file: number): void => {
      writeFileSync(file, content);
      this.#setOwnerAndMode(file);
      if (!this.write.disposable) fsyncSync(file);
    };
    withOpenFile(draft, fill, "wx");
    return draft;
  }

  #setOwnerAndMode(file: number): void {
    const wanted = this.write.mode ?? this.#old?.mode;
    if (wanted === undefined) return;
    const { uid, gid, mode } = fstatSync(file);
    try {
      if (this.#old && (uid !== this.#old.uid || gid !== this.#old.gid)) fchownSync(file, this.#old.uid, this.#old.gid);
    } catch {
      this.#mustKeepInode = true;
      return;
    }
    if (mode !== wanted) fchmodSync(file, wanted & 0o7777);
  }

  #remove(): void {
    if (!this.#old) {
      this.refuseConflict();
      return;
    }
    const aside = this.#newDraftPath();
    try {
      rename(this.#target, aside, () => this.refuseConflict());
    } catch (error) {
      // Someone else has just removed it.
      if (hasCode(error, "ENOENT")) return;
      throw error;
    }
    this.#undoWith(() => this.#restore(aside, () => rename(aside, this.#target)));
  }

  #replace(draft: string, content: Buffer): void {
    try {
      this.#publish(draft);
    } catch (error) {
      // Nothing can be renamed over a file that is mounted on its own, as in a container.
      if (system().locksOpenFiles || !hasCode(error, "EBUSY", "EXDEV")) throw error;
      this.removeDrafts();
      this.#overwrite(content);
      return;
    }
    const backup = this.#backup;
    if (backup) this.#undoWith(() => this.#restore(backup, () => rename(backup, this.#target)));
    else if (!this.#old) this.#undoWith(() => unlinkSync(this.#target));
  }

  #publish(draft: string): void {
    const isLinked = this.write.expected === null ? tryLink(draft, this.#target) : false;
    if (isLinked) return;
    rename(draft, this.#target, () => this.refuseConflict());
    this.#drafts.delete(draft);
  }

  #overwrite(content: Buffer): void {
    const before = readFileSync(this.#target);
    const copy = this.#writeDraft(before);
    const restore = (): void => this.#restore(copy, () => overwrite(this.#target, before, 0));
    this.refuseConflict();
    // A write that fails halfway is undone whatever the file then holds.
    this.#undo = restore;
    overwrite(this.#target, content, before.length);
    this.#undoWith(restore);
  }

  /** Undoing must not lose what someone else has written since. */
  #undoWith(undo: () => void): void {
    this.#undo = () => {
      if (holds(this.#target, this.#content)) undo();
    };
  }

  /** If the old content cannot be put back, its only copy stays. */
  #restore(copy: string, putBack: () => void): void {
    this.#drafts.delete(copy);
    putBack();
    this.#drafts.add(copy);
  }
}

/** A failure to tidy up must not hide the outcome of the write. */
function ignoringErrors(tidy: () => void): void {
  try {
    tidy();
  } catch {}
}
