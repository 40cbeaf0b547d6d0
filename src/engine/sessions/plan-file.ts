// Plans on disk, which have the ticks that were made after they were written.

import { resolve } from "node:path";
import { inputError } from "../../core/errors";
import { fingerprint } from "../../core/hash";
import type { Plan, Task } from "../../core/plan/task";
import type { Machine } from "../machine/machine";
import { LARGEST_WRITTEN_FILE, namedFile, readText, stampOf, statOf } from "../platform/files";
import { parsePlan, tasksIfReadable } from "./annotate";

/** A plan that the user named, from its file or from `text` where an editor has newer content. */
export function readPlan(name: string, text?: string): Promise<Plan> {
  return namedFile(name, async () => {
    const tasks = await parsePlan(text ?? readText(name));
    if (!tasks.length) throw inputError("it has no tasks: no task headings, checklist or numbered list");
    return { path: resolve(name), tasks };
  });
}

interface Parsed {
  stamp: string;
  /** Absent while there is no such file, or it cannot be read. */
  tasks?: Task[];
}

export class PlanFile {
  #parsed: Parsed;

  /** `tasks` stand until the file next changes. */
  constructor(
    private readonly machine: Machine,
    readonly path: string,
    tasks?: Task[],
  ) {
    this.#parsed = { stamp: tasks ? stampOf(statOf(path)) : "", tasks };
  }

  get tasks(): Task[] | undefined {
    return this.#parsed.tasks;
  }

  get hasNews(): boolean {
    return stampOf(statOf(this.path)) !== this.#parsed.stamp;
  }

  /** Returns whether the file has changed. */
  async refresh(): Promise<boolean> {
    const stats = statOf(this.path);
    const stamp = stampOf(stats);
    if (stamp === this.#parsed.stamp) return false;
    const isReadable = stats?.isFile() && stats.size <= LARGEST_WRITTEN_FILE;
    this.#parsed = isReadable ? await this.#parse(stamp) : { stamp };
    return true;
  }

  /** It is cached, so that a hook need not load the parser. */
  async #parse(stamp: string): Promise<Parsed> {
    const { store, homes } = this.machine;
    const cacheName = `plan-${fingerprint(this.path)}`;
    const cached = store.readCache<Parsed>(cacheName);
    if (cached?.stamp === stamp) return cached;
    const parsed = { stamp, tasks: await tasksIfReadable(homes[0].text(this.path) ?? "") };
    store.writeCache(cacheName, parsed);
    return parsed;
  }
}
