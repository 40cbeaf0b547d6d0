// The usage-only scan of sources that have changed. One or two threads run it, taking jobs from a shared counter.
import { agentNamed } from "../../agents";
import type { Agent, Source } from "../../agents/agent";
import { EntrySet, type Group, type Owner, rowOf } from "../../core/history/entries";
import { totalTokens } from "../../core/usage";
import { statOf } from "../files";
import { readSource } from "../sources/read";
import type { AgentReading } from "../surroundings";
import type { Bookmark } from "./bookmarks";

export interface Job {
  agent: string;
  source: Source;
  bookmark?: Bookmark;
}

export interface Batch {
  groups: Group[];
  /** By job number. A source that has gone has none. */
  bookmarks: [job: number, bookmark: Bookmark | null][];
  planReadings: AgentReading[];
}

const BATCH = { rows: 4000, sources: 500 };

export function scan(jobs: Job[], nextJob: Int32Array, deliver: (batch: Batch) => void): void {
  let entries = new EntrySet();
  let bookmarks: Batch["bookmarks"] = [];
  const readings = new Map<string, AgentReading>();
  const flush = (): void => {
    deliver({ groups: entries.groups(), bookmarks, planReadings: [...readings.values()] });
    [entries, bookmarks] = [new EntrySet(), []];
  };

  for (let number = Atomics.add(nextJob, 0, 1); number < jobs.length; number = Atomics.add(nextJob, 0, 1)) {
    const { agent, source, bookmark } = jobs[number] as Job;
    let { session = source.session, project = source.cwd ?? "" } = bookmark ?? {};
    let owner: Owner | undefined;
    const cursor = readSource(agentNamed(agent) as Agent, source, bookmark, {
      usageOnly: true,
      reset: () => {},
      event(event) {
        if (event.kind === "identity")
          [session, project, owner] = [event.session ?? session, event.cwd ?? project, undefined];
        else if (event.kind === "plan-limit") {
          const kind = `${agent} ${event.minutes} ${event.refused}`;
          if (event.time >= (readings.get(kind)?.time ?? 0)) readings.set(kind, { ...event, agent });
        } else if (event.kind === "response" && (totalTokens(event.usage) > 0 || event.aside)) {
          if (owner?.model !== event.model) owner = { agent, session, project, model: event.model };
          event.time ||= Math.round(statOf(source.path)?.mtimeMs ?? 0);
          entries.add({ owner, row: rowOf(event) });
        }
      },
    });
    bookmarks.push([number, cursor ? Object.assign(cursor, { session, project }) : null]);
    if (entries.size >= BATCH.rows || bookmarks.length >= BATCH.sources) flush();
  }
  flush();
}
