// File events are hints only: they make the engine look sooner than its poll would.
import { type FSWatcher, watch } from "node:fs";
import { dirname, join, sep } from "node:path";
import { statOf } from "../platform/files";

const MOST_WATCHED = 256;

export class FolderWatcher {
  readonly #watchers = new Map<string, { inode: number; watcher: FSWatcher }>();
  #wanted: string[] = [];

  constructor(private readonly onChange: (path: string) => void) {}

  /** A folder that does not exist yet is awaited from its nearest parent that does. Returns whether any watch is new. */
  watch(folders: string[]): boolean {
    this.#wanted = [...new Set(folders)].slice(0, MOST_WATCHED);
    const present = new Map(this.#wanted.map(nearestExisting));
    for (const [folder, { inode, watcher }] of this.#watchers) {
      if (present.get(folder) === inode) continue;
      watcher.close();
      this.#watchers.delete(folder);
    }
    const before = this.#watchers.size;
    for (const [folder, inode] of present) if (!this.#watchers.has(folder)) this.#start(folder, inode);
    return this.#watchers.size > before;
  }

  #start(folder: string, inode: number): void {
    try {
      const watcher = watch(folder, { persistent: false }, (_, name) => {
        const path = join(folder, name ?? "");
        if (this.#wanted.some((wanted) => wanted === folder || wanted === path || wanted.startsWith(path + sep)))
          this.onChange(path);
      });
      watcher.on("error", () => this.#watchers.delete(folder));
      this.#watchers.set(folder, { inode, watcher });
    } catch {
      // Out of watches, or no permission. The poll covers it.
    }
  }
}

function nearestExisting(folder: string): [folder: string, inode: number] {
  const stats = statOf(folder);
  return stats || folder === dirname(folder) ? [folder, stats?.ino ?? 0] : nearestExisting(dirname(folder));
}
