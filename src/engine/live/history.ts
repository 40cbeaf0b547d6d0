import { MINUTE, SECOND } from "../../core/calendar";
import { causeOf, type Problem } from "../../core/errors";
import { hasOwnLimits } from "../../core/limits/limits";
import { unpackAccounts } from "../../core/usage/packed-accounts";
import type { PastSession } from "../../core/usage/past-sessions";
import type { Account } from "../../core/usage/tally";
import type { Titles } from "../machine/titles";
import { Problems } from "../platform/problems";
import type { Project } from "../sessions/project";
import { HistoryThread } from "./history-thread";
import type { Counted, HistoryJob, HistoryMessage } from "./history-worker";

/**
 * The pause between updates. After activity, they may take at most `duty` of the time, however large the history. Every
 * active session is followed, so an idle update finds only what was spent outside any session.
 */
const PACE = {
  usual: { afterActivity: 15 * SECOND, duty: 0.02, whenIdle: 15 * MINUTE },
  withOwnLimits: { afterActivity: 2 * SECOND, duty: 0.1, whenIdle: MINUTE },
};
const FEWEST_SOURCES_TO_SHOW_PROGRESS = 50;

/** The ledger as one update found it. */
export interface Count extends Pick<Counted, "suggestions" | "spends"> {
  /** All that was spent before this is counted. */
  asOf: number;
  accounts(): Account[];
}

/** Keeps the ledger up to date in the background. */
export class HistoryKeeper {
  count: Count | null = null;
  /** Those that have been read so far. */
  readonly titles: Titles = {};
  /** Changes with the count and with the titles. */
  updatedAt: number | null = null;
  scanning: { done: number; total: number } | null = null;
  problems: Problem[] = [];
  #found = new Problems();
  readonly #thread = new HistoryThread();
  /** An update that has yet to begin, which serves everyone who asks meanwhile. */
  #waiting?: Promise<void>;
  #updates = 0;
  readonly #titlesAskedFor = new Set<string>();
  #last = { endedAt: Number.NEGATIVE_INFINITY, took: 0 };
  #isWanted = false;

  constructor(
    private readonly project: Project,
    private readonly onChange: () => void,
  ) {}

  /** Starts an update if one is due. It is due sooner once a session has changed, or someone has looked. */
  tick(isWanted: boolean): void {
    this.#isWanted ||= isWanted;
    this.#dropOutdatedProblems();
    const { afterActivity, duty, whenIdle } = hasOwnLimits(this.project.machine.settings)
      ? PACE.withOwnLimits
      : PACE.usual;
    const pause = this.#isWanted ? Math.min(whenIdle, Math.max(afterActivity, this.#last.took / duty)) : whenIdle;
    if (!this.#updates && Date.now() - this.#last.endedAt >= pause) void this.update();
  }

  /** Resolves once all that has been spent so far is counted. */
  update(): Promise<void> {
    this.#waiting ??= this.#update();
    return this.#waiting;
  }

  /** The same, but a first scan is too long to wait for. */
  async updateNow(): Promise<void> {
    if (this.count) await this.update();
  }

  async readTitles(untitled: PastSession[]): Promise<Titles> {
    const { options } = this.project.machine;
    await this.#thread.run(
      () => ({ options, untitled }),
      (message) => this.#take(message),
    );
    return this.titles;
  }

  /** Reads them in the background, unless it was asked to since the last count. */
  wantTitles(sessions: PastSession[]): void {
    const unasked = sessions.filter(({ id }) => !this.#titlesAskedFor.has(id));
    for (const { id } of unasked) this.#titlesAskedFor.add(id);
    if (unasked.length) this.readTitles(unasked).catch((error) => this.#noteFailure(error));
  }

  stop(): void {
    this.#thread.stop();
  }

  /** A file that has changed may have been mended. If it was not, the update that this brings on will say so. */
  #dropOutdatedProblems(): void {
    const standing = this.#found.list();
    if (standing.length === this.problems.length) return;
    this.problems = standing;
    this.#isWanted = true;
    this.onChange();
  }

  #setProblems(problems: Problem[]): void {
    this.problems = problems;
    this.#found = new Problems();
    for (const { path, message } of problems) this.#found.setUntilChanged(path, message);
  }

  async #update(): Promise<void> {
    const { machine, clock } = this.project;
    let [startedAt, now] = [0, 0];
    const begin = (): HistoryJob => {
      [startedAt, now] = [Date.now(), clock()];
      this.#waiting = undefined;
      this.#isWanted = false;
      return { options: machine.options, now };
    };
    this.#updates++;
    try {
      await this.#thread.run(begin, (message) => this.#take(message, now));
    } catch (error) {
      this.#noteFailure(error);
    }
    this.#updates--;
    // The first scan is long for reasons that do not recur.
    this.#last = { endedAt: Date.now(), took: Number.isFinite(this.#last.endedAt) ? Date.now() - startedAt : 0 };
    this.scanning = null;
  }

  /** No change to the folder shows this to be mended. Only an update that succeeds does. */
  #noteFailure(error: unknown): void {
    this.#found.set(this.project.machine.store.folder, `History could not be updated: ${causeOf(error)}.`);
  }

  #take(message: HistoryMessage, asOf = 0): void {
    if ("accounts" in message) {
      const { accounts, suggestions, spends } = message;
      this.count = { asOf, accounts: parsedOnce(accounts), suggestions, spends };
      this.#titlesAskedFor.clear();
      this.#setProblems(message.problems);
      this.scanning = null;
    }
    if ("titles" in message) {
      Object.assign(this.titles, message.titles);
      this.updatedAt = Math.max(Date.now(), (this.updatedAt ?? 0) + 1);
    } else if (message.total >= FEWEST_SOURCES_TO_SHOW_PROGRESS) this.scanning = message;
    this.onChange();
  }
}

function parsedOnce(json: string): () => Account[] {
  let accounts: string | Account[] = json;
  return () => {
    if (typeof accounts === "string") accounts = unpackAccounts(JSON.parse(accounts));
    return accounts;
  };
}
