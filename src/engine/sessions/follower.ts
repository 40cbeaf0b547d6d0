import type { Source } from "../../agents/kit/agent";
import { signInFolder } from "../../agents/kit/agent";
import type { Onlooker } from "../../core/session/fold";
import { sightingsIn, windowOfPresentModel } from "../../core/session/gauge";
import { inForce } from "../../core/session/revelations";
import type { DetailedSession, Session } from "../../core/session/session";
import { modelIn } from "../../core/session/session";
import { type ModelInUse, recentSightings, type Sighting } from "../../core/session/sightings";
import type { Vitals } from "../../core/session/vitals";
import type { WindowRules } from "../../core/session/window-rules";
import type { Installation, Machine } from "../machine/machine";
import { problemOf, sourceKey } from "../sources/cursor";
import { observedSource } from "../sources/observations";
import type { ModelFacts } from "./model-facts";
import { lookUpModel, serviceKey } from "./model-facts";
import { SessionPlans } from "./session-plans";
import { SourceFollower } from "./source-follower";

/**
 * How much of a session is read. Each depth serves the questions of those before it.
 * - `quick` goes on from saved vitals, but takes a long unread stretch a part at a time, and says so.
 * - `exact` catches up, however long that takes.
 * - `with-subagents` also adds up what the subagents' own files spent.
 * - `full` also keeps the detail that reports need.
 */
const DEPTHS = ["quick", "exact", "with-subagents", "full"] as const;
export type Depth = (typeof DEPTHS)[number];

const reaches = (depth: Depth, wanted: Depth): boolean => DEPTHS.indexOf(depth) >= DEPTHS.indexOf(wanted);

export interface FoundSession extends Installation {
  key: string;
  source: Source;
  changedAt: number;
  /** The subagents to read at a depth that would otherwise leave them all out. */
  busySubagents?: Source[];
}

/** Keeps one session up to date: its transcript, the sources beside it, its plans' files and its model. */
export class Follower {
  readonly #transcript: SourceFollower;
  #sides: SourceFollower[] = [];
  #subagents: SourceFollower[] = [];
  readonly #plans: SessionPlans;
  #model?: ModelFacts;
  #windowRules: WindowRules = {};

  constructor(
    private readonly machine: Machine,
    public found: FoundSession,
    readonly depth: Depth,
    onlooker?: Onlooker,
  ) {
    this.#transcript = new SourceFollower(machine, found.agent, found.source, depth === "full", onlooker);
    this.#plans = new SessionPlans(machine);
    this.listSources();
  }

  get sources(): Source[] {
    return this.#all.map(({ source }) => source);
  }

  get exists(): boolean {
    return this.#transcript.cursor !== undefined;
  }

  /** Whether any of its files has changed, which is far cheaper to ask than a refresh. */
  get hasNews(): boolean {
    return this.#all.some(({ hasNews }) => hasNews) || this.#plans.hasNews;
  }

  /** Why the transcript cannot be read at all. */
  get error(): string | undefined {
    return this.#transcript.cursor?.error;
  }

  /** Where the session was started, which is what its relative paths mean. */
  get cwd(): string | undefined {
    return this.found.source.cwd ?? this.#conversation.find(({ cwd }) => cwd)?.cwd;
  }

  serves(depth: Depth): boolean {
    return reaches(this.depth, depth) || (depth === "exact" && !this.#isPartial);
  }

  /** Takes up the sources that have appeared. */
  listSources(): void {
    const { agent, home, source, busySubagents = [] } = this.found;
    const known = new Map(this.#all.map((follower) => [sourceKey(follower.source), follower]));
    const follow = (each: Source): SourceFollower =>
      known.get(sourceKey(each)) ?? new SourceFollower(this.machine, agent, each, this.depth === "full");
    const observed = observedSource(this.machine.store, agent.name, source.session);
    const subagents = reaches(this.depth, "with-subagents") ? agent.subagents(source, home) : busySubagents;
    this.#transcript.source = source;
    this.#sides = [observed, ...agent.sideSources(source, home)].map(follow);
    this.#subagents = subagents.map(follow);
  }

  /** Returns whether anything changed. */
  async refresh(): Promise<boolean> {
    const changes: boolean[] = [];
    for (const follower of this.#all) changes.push(await follower.refresh(this.depth === "quick"));
    changes.push(await this.#plans.refresh(this.#transcript.vitals.plans, this.#sides[0]?.vitals.chosenPlan, this.cwd));
    await this.#learnModel();
    if (changes.includes(true)) this.#shareSightings();
    return changes.includes(true);
  }

  /** Takes up what a hook has just recorded, without another part of a long transcript. */
  async refreshSides(): Promise<void> {
    for (const side of this.#sides) await side.refresh(this.depth === "quick");
    await this.#learnModel();
  }

  save(): void {
    // A full reading has many subagents, whose vitals nothing quick would use.
    for (const follower of this.#all) follower.save(this.depth !== "full" || !this.#subagents.includes(follower));
  }

  session(): Session {
    const { key, agent, source } = this.found;
    const { name, label, typicalFixedPrompt, omitsToolResults, subscribedModels, compaction } = agent;
    const { vitals, cursor } = this.#transcript;
    return {
      key,
      path: source.path,
      agent: { name, label, typicalFixedPrompt, omitsToolResults, subscribedModels, compaction },
      account: subscribedModels && signInFolder(this.found),
      vitals,
      sideVitals: this.#sides.map((side) => side.vitals),
      subagentSpend: this.#subagents.map((subagent) => subagent.vitals.spend),
      partial: this.#isPartial,
      hasGaps: [this.#transcript, ...this.#subagents].some(({ cursor }) => cursor && problemOf(cursor)),
      changedAt: Math.max(source.changedAt ?? 0, cursor?.changedAt ?? 0),
      windowRules: { ...this.#windowRules, recent: this.#recentSightings() },
      prices: this.#model?.prices ?? [],
      plan: this.#plans.current(vitals.plans),
      firstPrompt: () => this.#transcript.firstPrompt(),
    };
  }

  /** Only a full reading has one. */
  detailedSession(): DetailedSession {
    const [detail, ...otherDetails] = this.#all.flatMap((follower) => follower.detail ?? []);
    if (!detail) throw new Error("The session was not read in full");
    return { ...this.session(), detail, otherDetails };
  }

  get #all(): SourceFollower[] {
    return [this.#transcript, ...this.#sides, ...this.#subagents];
  }

  get #conversation(): Vitals[] {
    return [this.#transcript, ...this.#sides].map(({ vitals }) => vitals);
  }

  get #isPartial(): boolean {
    return this.#all.some(({ isPartial }) => isPartial);
  }

  get #modelInUse(): ModelInUse {
    const { provider = "" } = this.#transcript.vitals.activity;
    return { agent: this.found.agent.name, provider, model: modelIn(this.#conversation) ?? "" };
  }

  #shareSightings(): void {
    const inUse = this.#modelInUse;
    const sightings = sightingsIn(this.#conversation.map(({ gauge }) => gauge));
    if (inUse.model && !this.#isPartial)
      this.machine.sightings.share(sightings.map((each) => ({ ...inUse, ...each, project: this.cwd })));
  }

  /** They are read when asked for, since a scan or another process may have added some. */
  #recentSightings(): Sighting[] {
    if (this.#windowRules.configured) return [];
    const time = this.#transcript.vitals.activity.lastEventAt || this.found.changedAt;
    return recentSightings(this.machine.sightings.read(), this.#modelInUse, time);
  }

  async #learnModel(): Promise<void> {
    const { agent, home } = this.found;
    const model = modelIn(this.#conversation) ?? "";
    const { version, activity, gauge } = this.#transcript.vitals;
    const { provider, tier, region, isBilled, isAsRequested } = activity;
    const reportsWindow = windowOfPresentModel(gauge, gauge.window) !== undefined;
    const revealed = inForce(this.#sides[0]?.vitals.gauge ?? {}, gauge.modelChangedAt);
    const facts = { model, provider, isBilled, isAsRequested, reportsWindow, version, cwd: this.cwd, ...revealed };
    const service = { model, provider, tier, region };
    if (serviceKey(service) !== this.#model?.key)
      this.#model = model ? await lookUpModel(this.machine, service) : undefined;
    const catalog = this.#model?.window;
    this.#windowRules = { ...agent.windowRules({ ...facts, catalog }, home), catalog };
  }
}
