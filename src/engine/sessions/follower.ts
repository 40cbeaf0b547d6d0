import { resolve } from "node:path";
import type { Source } from "../../agents/kit/agent";
import type { WindowRules } from "../../core/context/window";
import { fingerprint } from "../../core/hash";
import type { Plan, Task } from "../../core/plan/task";
import { withProgress } from "../../core/plan/tracking";
import { condense } from "../../core/session/checkpoint";
import type { Session } from "../../core/session/session";
import { applyEvent, emptyTranscript, type Transcript } from "../../core/session/transcript";
import type { Machine } from "../machine/machine";
import { LARGEST_WRITTEN_FILE, MEBIBYTE, stampOf, statOf } from "../platform/files";
import { type Cursor, problemOf, type Sink, skippedCount, sourceKey } from "../sources/cursor";
import { LONGEST_UNSAMPLED_LOG } from "../sources/log";
import { observedSource } from "../sources/observations";
import { currentStamp, readSource } from "../sources/read";
import type { FoundSession } from "./discover";
import { readFirstPrompt } from "./first-prompt";
import { parsePlanIfPossible, settle } from "./settle";

/**
 * - `full` reads everything, subagents included, and keeps the history that charts need.
 * - `exact` goes on from a checkpoint, or else reads the whole main conversation.
 * - `quick` does too, but without a checkpoint it reads only a long log's head and tail.
 */
export type Depth = "full" | "exact" | "quick";

interface SourceState {
  cursor?: Cursor;
  transcript: Transcript;
}

interface State {
  sources: Record<string, SourceState>;
  sampled: boolean;
  planFile?: { stamp: string; tasks: Task[] };
  catalog?: { model: string; window?: number };
}

/** Between slices, briefs and plans are dropped from memory and other work gets its turn. */
const SLICE = 8 * MEBIBYTE;

/** Keeps one session up to date with its sources, reading only what is new. */
export class Follower {
  #state: State = { sources: {}, sampled: false };
  #sources: Source[] = [];
  #subagents: Source[] = [];
  #windowRules: WindowRules = {};
  #isUnsaved = false;

  constructor(
    private readonly machine: Machine,
    public found: FoundSession,
    readonly depth: Depth,
  ) {
    const saved = depth === "full" ? undefined : machine.store.readCache<State & { key: string }>(this.#checkpointName);
    if (saved?.key === sourceKey(found.source) && (depth === "quick" || !saved.sampled)) this.#state = saved;
    this.listSources();
  }

  get sources(): Source[] {
    return this.#sources;
  }

  get exists(): boolean {
    return this.#stateOf(this.found.source).cursor !== undefined;
  }

  /** Why the main source cannot be read at all. */
  get error(): string | undefined {
    return this.#stateOf(this.found.source).cursor?.error;
  }

  /** Whether what it has read is enough for a question that needs `depth`. */
  serves(depth: Depth): boolean {
    return this.depth === "full" || depth === "quick" || (depth === "exact" && !this.#state.sampled);
  }

  listSources(): void {
    const { agent, home, source } = this.found;
    this.#subagents = this.depth === "full" ? (agent.subagents?.(source, home) ?? []) : [];
    this.#sources = [
      source,
      observedSource(this.machine.store, agent.name, source.session),
      ...agent.sideSources(source, home),
      ...this.#subagents,
    ];
  }

  /** Returns whether anything changed. */
  async refresh(): Promise<boolean> {
    let changed = false;
    for (const source of this.#sources) changed = (await this.#read(source)) || changed;
    changed = (await this.#readPlanFile()) || changed;
    await this.#learnWindow();
    this.#isUnsaved ||= changed;
    return changed;
  }

  session(): Session {
    const { key, agent, source } = this.found;
    const states = this.#sources.map((each) => this.#stateOf(each));
    const [transcript, ...companions] = states.map((state) => state.transcript) as [Transcript];
    const { name, label, typicalFixedPrompt, omitsToolResults } = agent;
    return {
      key,
      path: source.path,
      agent: { name, label, typicalFixedPrompt, omitsToolResults },
      transcript,
      companions,
      changedAt: Math.max(source.changedAt ?? 0, states[0]?.cursor?.changedAt ?? 0),
      windowRules: this.#windowRules,
      firstPrompt: () => this.#firstPrompt(transcript),
      plan: this.#plan(transcript),
    };
  }

  /** Returns whether there was anything new to save. */
  saveCheckpoint(): boolean {
    if (!this.#isUnsaved) return false;
    this.#isUnsaved = false;
    const { source } = this.found;
    const subagents = new Set(this.#subagents.map(sourceKey));
    const kept = Object.entries(this.#state.sources).filter(([key, { cursor }]) => cursor && !subagents.has(key));
    const sources = Object.fromEntries(
      kept.map(([key, { cursor, transcript }]) => [key, { cursor, transcript: condense(transcript) }]),
    );
    this.machine.store.writeCache(this.#checkpointName, { ...this.#state, sources, key: sourceKey(source) });
    return true;
  }

  /** Where the session was started, which is what its relative paths mean. */
  get cwd(): string | undefined {
    const { source } = this.found;
    return source.cwd ?? this.#sources.map((each) => this.#stateOf(each).transcript.cwd).find(Boolean);
  }

  /** The plan file that the session wrote or, failing that, last read. */
  get lastPlanPath(): string | undefined {
    const { lastReadPath } = this.#stateOf(this.found.source).transcript.conversation.plans;
    return [this.#planPath, lastReadPath && resolve(this.cwd ?? "", lastReadPath)].find((path) => path && statOf(path));
  }

  /** A checkpoint holds no word of a prompt, so they are read again when a title is wanted. */
  #firstPrompt({ conversation }: Transcript): string | undefined {
    if (conversation.firstPrompt === "")
      conversation.firstPrompt = readFirstPrompt(this.found.agent, this.found.source);
    return conversation.firstPrompt;
  }

  get #checkpointName(): string {
    return `session-${fingerprint(sourceKey(this.found.source))}`;
  }

  #stateOf(source: Source): SourceState {
    const key = sourceKey(source);
    this.#state.sources[key] ??= { transcript: emptyTranscript() };
    return this.#state.sources[key];
  }

  async #read(source: Source): Promise<boolean> {
    const { agent } = this.found;
    const state = this.#stateOf(source);
    const before = { ...state.cursor };
    let hasNews = false;
    const sink: Sink = {
      usageOnly: false,
      reset: () => {
        state.transcript = { ...emptyTranscript(), cwd: source.cwd };
        hasNews = true;
        if (source === this.#sources[0])
          this.#state.sampled = sample && (statOf(source.path)?.size ?? 0) > LONGEST_UNSAMPLED_LOG;
      },
      event: (event, line) => {
        event.thread ??= source.thread;
        applyEvent(state.transcript, event, line);
        hasNews = true;
      },
    };
    const sample = this.depth === "quick";
    if (currentStamp(agent, source) !== (state.cursor?.stamp ?? "")) {
      do {
        state.cursor = readSource(agent, source, state.cursor, sink, { mostBytes: SLICE, sample });
        await settle(state.transcript);
        if (state.cursor?.stamp === "") await new Promise(setImmediate);
      } while (state.cursor?.stamp === "");
      if (!state.cursor) state.transcript = emptyTranscript();
    }
    this.machine.problems.set(source.path, state.cursor && problemOf(state.cursor));
    const { cursor } = state;
    return (
      hasNews ||
      cursor?.changedAt !== before.changedAt ||
      cursor?.error !== before.error ||
      skippedCount(cursor) !== skippedCount(before)
    );
  }

  get #planPath(): string | undefined {
    const path = this.#stateOf(this.found.source).transcript.conversation.plans.own?.path;
    return path && resolve(this.cwd ?? "", path);
  }

  /** The file on disk has the ticks that were made after the plan was written. */
  async #readPlanFile(): Promise<boolean> {
    const path = this.#planPath;
    const stats = path ? statOf(path) : undefined;
    const stamp = stats?.isFile() && stats.size <= LARGEST_WRITTEN_FILE ? stampOf(stats) : undefined;
    if (stamp === this.#state.planFile?.stamp) return false;
    this.#state.planFile =
      path && stamp ? { stamp, tasks: await parsePlanIfPossible(this.found.home.text(path) ?? "") } : undefined;
    return true;
  }

  #plan({ conversation }: Transcript): Plan | undefined {
    const { own } = conversation.plans;
    const tasks = this.#state.planFile?.tasks ?? own?.tasks;
    return (
      own &&
      tasks && {
        path: this.#planPath,
        tasks: withProgress(tasks, own),
      }
    );
  }

  async #learnWindow(): Promise<void> {
    const { agent, home } = this.found;
    const transcripts = this.#sources.map((source) => this.#stateOf(source).transcript);
    const model = transcripts.find(({ main }) => main.model)?.main.model ?? "";
    const rules = agent.windowRules({ model, version: transcripts[0]?.version, cwd: this.cwd }, home);
    const isKnown =
      !model ||
      rules.configured ||
      rules.listed ||
      rules.assumed ||
      transcripts.some(({ conversation }) => conversation.gauge.window);
    if (!isKnown && this.#state.catalog?.model !== model) {
      this.#state.catalog = { model, window: (await import("../../core/pricing/catalog")).catalogWindow(model) };
      this.#isUnsaved = true;
    }
    this.#windowRules = { ...rules, catalog: isKnown ? undefined : this.#state.catalog?.window };
  }
}
