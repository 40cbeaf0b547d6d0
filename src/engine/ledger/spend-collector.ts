import type { Agent, Source } from "../../agents/kit/agent";
import { type EventOf, RANK, type SessionEvent } from "../../core/events";
import type { AgentLimitReading } from "../../core/limits/readings";
import { latestReadings } from "../../core/limits/readings";
import { promptTokens, totalTokens } from "../../core/tokens";
import { type SourceReading, supersedes } from "../../core/usage/corrections";
import { type Entry, type Heading, replacedEntry } from "../../core/usage/entry";
import { statOf } from "../platform/files";
import type { Cursor, Sink } from "../sources/cursor";
import { skippedCount } from "../sources/cursor";
import { OBSERVED } from "../sources/observations";
import { formatOf } from "../sources/read";
import type { Identity } from "./bookmarks";
import { SightingCollector } from "./sighting-collector";

/** Turns the events of one reading of one source into entries for the ledger. */
export class SpendCollector implements Sink {
  readonly usageOnly = true;
  /** The latest reading and the latest refusal of each subscription limit. */
  limitReadings: AgentLimitReading[] = [];
  identity: Identity;
  readonly sightings = new SightingCollector();
  readonly #origin: Pick<Heading, "agent" | "source" | "reader" | "seen">;
  readonly #entries = new Map<string, Entry>();
  #heading?: Heading;
  #isFromStart = false;

  constructor(
    agent: Agent,
    private readonly source: Source,
    identity?: Identity,
  ) {
    this.identity = identity ?? identityInListing(source);
    this.#origin = {
      agent: agent.name,
      source: formatOf(agent, source).kind === "query" ? `${source.path}#${source.session}` : source.path,
      // Observations are events already, which no reader can get wrong.
      reader: source.format === OBSERVED ? 1 : (agent.readerRevision ?? 1),
      seen: { changedAt: 0, bytes: 0, tailHash: 0 },
    };
  }

  reset(): void {
    this.#isFromStart = true;
    this.identity = identityInListing(this.source);
  }

  event(event: SessionEvent): void {
    if (event.kind === "response") this.#addResponse(event);
    else if (event.kind === "running-total") this.#addTotal(event);
    else if (event.kind === "compaction" && event.automatic && !event.thread) this.sightings.automaticCompaction(event);
    else if (event.kind === "identity") this.#identify(event);
    else if (event.kind === "moved") this.#moveTo(event.cwd);
    else if (event.kind === "subscription-limit")
      this.limitReadings = latestReadings([...this.limitReadings, { ...event, agent: this.#origin.agent }]);
  }

  finish(cursor: Cursor | undefined): SourceReading {
    const { offset: bytes = 0, tailHash = 0 } = cursor?.log ?? {};
    Object.assign(this.#origin.seen, { changedAt: cursor?.changedAt ?? 0, bytes, tailHash });
    const { agent, source, reader, seen } = this.#origin;
    return {
      agent,
      source,
      reader,
      seen,
      isComplete: this.#isFromStart && cursor !== undefined && !cursor.error,
      skippedLines: skippedCount(cursor) > 0,
      entries: [...this.#entries.values()],
    };
  }

  #identify({ session, cwd, branch, subagent, version }: EventOf<"identity">): void {
    const known = this.identity;
    this.identity = {
      session: session ?? known.session,
      project: cwd ?? known.project,
      branch: branch ?? known.branch,
      isSubagent: subagent || known.isSubagent,
      version: version ?? known.version,
    };
    this.#heading = undefined;
  }

  /** Totals only grow, so under one key the latest stands. */
  #addTotal({ model, usage, cost, time }: EventOf<"running-total">): void {
    const key = `total:${this.identity.session}:${model}`;
    const entry = this.#entryOf({ kind: "response", key, model, usage, cost, time, aside: true });
    this.#keep({ ...entry, heading: { ...entry.heading, conversation: "total" } });
  }

  #moveTo(project: string): void {
    this.identity = { ...this.identity, project };
    for (const { heading } of this.#entries.values()) heading.project = project;
    this.#heading = undefined;
  }

  #addResponse(response: EventOf<"response">): void {
    // An empty one beside the conversation marks spend that is not logged yet, or settles such a mark.
    if (!totalTokens(response.usage) && !response.aside) return;
    const entry = this.#entryOf(response);
    this.#keep(entry);
    this.sightings.response(entry, this.identity.version);
    for (const key of response.replaces ?? []) if (key !== entry.key) this.#keep(replacedEntry(key, entry));
  }

  #entryOf(response: EventOf<"response">): Entry {
    const { key, usage } = response;
    return {
      heading: this.#headingOf(response),
      key,
      time: response.time || Math.round(statOf(this.source.path)?.mtimeMs ?? 0),
      input: usage.input,
      cacheRead: usage.cacheRead,
      cacheWrite: usage.cacheWrite,
      output: usage.output,
      longCacheWrite: response.longCacheWrite ?? 0,
      searches: response.searches ?? 0,
      context: response.context ?? (response.aside ? 0 : promptTokens(usage)),
      rank: response.rank ?? RANK.final,
      lowerBound: usage.lowerBound ?? false,
      reportedCost: response.cost ?? null,
      edition: 0,
      state: null,
      sumsSince: response.sumsSince ?? null,
      origin: response.origin ?? 0,
    };
  }

  #keep(entry: Entry): void {
    const known = this.#entries.get(entry.key);
    if (!known || supersedes(entry, known)) this.#entries.set(entry.key, entry);
  }

  /** Neighbouring responses nearly always share one. */
  #headingOf({ model, provider = "", tier = "", region = "", aside, remainder, thread }: EventOf<"response">): Heading {
    const { session, project, branch, isSubagent } = this.identity;
    const conversation = remainder ? "remainder" : aside ? "aside" : thread || isSubagent ? "subagent" : "main";
    const last = this.#heading;
    const isSameService = last?.provider === provider && last.tier === tier && last.region === region;
    if (isSameService && last.model === model && last.conversation === conversation) return last;
    const { agent, source, reader, seen } = this.#origin;
    // V8 gives each object that extends a spread a shape of its own, which slows everything that reads headings.
    this.#heading = {
      agent,
      source,
      reader,
      seen,
      session,
      project,
      branch,
      conversation,
      model,
      provider,
      tier,
      region,
    };
    return this.#heading;
  }
}

const identityInListing = ({ session, cwd = "", thread }: Source): Identity => ({
  session,
  project: cwd,
  branch: "",
  isSubagent: thread !== undefined,
});
