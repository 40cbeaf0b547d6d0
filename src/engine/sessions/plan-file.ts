// Plans on disk, which have the ticks that were made after they were written.

import { resolve } from "node:path";
import { unique } from "../../core/collections";
import { inputError } from "../../core/errors";
import { fingerprint } from "../../core/hash";
import type { Plan } from "../../core/plan/task";
import { listed } from "../../core/text";
import type { Machine } from "../machine/machine";
import { LARGEST_WRITTEN_FILE, namedFile, readText, stampOf, statOf } from "../platform/files";
import { parsePlan, planIfReadable } from "./annotate";

/** A plan that the user named, from its file or from `text` where an editor has newer content. */
export function readPlan(name: string, text?: string): Promise<Plan> {
  return namedFile(name, async () => {
    const plan = await parsePlan(text ?? readText(name));
    if (!plan.tasks.length) throw inputError(whyNoTasks(plan));
    return { ...plan, path: resolve(name) };
  });
}

function whyNoTasks({ leftOut = [] }: Plan): string {
  const headings = unique(leftOut.flatMap(({ heading }) => (heading ? `“${heading}”` : []))).slice(0, 5);
  return headings.length
    ? `it has no tasks: what it lists under ${listed(headings)} does not read as work to do`
    : "it has no tasks: no task headings, checklist, numbered list or table of tasks";
}

interface Parsed {
  stamp: string;
  /** Absent while there is no such file, or it cannot be read. */
  plan?: Plan;
}

export class PlanFile {
  #parsed: Parsed = { stamp: "" };

  /** A file that the user chose has a cache for that choice, which may hold an editor's unsaved text. */
  constructor(
    private readonly machine: Machine,
    readonly path: string,
    readonly chosenAt?: number,
  ) {}

  get plan(): Plan | undefined {
    return this.#parsed.plan && { ...this.#parsed.plan, path: this.path, isChosen: this.chosenAt !== undefined };
  }

  /** It stands, for every process, until the file next changes. */
  assume(plan: Plan): this {
    this.#parsed = { stamp: stampOf(statOf(this.path)), plan };
    this.machine.store.writeCache(this.#cacheName, this.#parsed);
    return this;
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

  get #cacheName(): string {
    return `plan-${fingerprint(`${this.path} ${this.chosenAt}`)}`;
  }

  /** It is cached, so that a hook need not load the parser. */
  async #parse(stamp: string): Promise<Parsed> {
    const { store, homes } = this.machine;
    const cached = store.readCache<Parsed>(this.#cacheName);
    if (cached?.stamp === stamp) return cached;
    const parsed = { stamp, plan: await planIfReadable(homes[0].text(this.path) ?? "") };
    store.writeCache(this.#cacheName, parsed);
    return parsed;
  }
}
