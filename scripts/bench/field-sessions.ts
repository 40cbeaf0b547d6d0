// Real people's sessions, kept outside the checkout as LEEWAY_FIELD/REPOSITORY/AGENT/*.jsonl.
import { readdirSync } from "node:fs";
import { join, sep } from "node:path";
import type { SessionEvent } from "../../src/core/events";
import type { DetailedSession } from "../../src/core/session/session";
import { recogniseFile } from "../../src/engine/sessions/recognise";
import { readSource } from "../../src/engine/sources/read";
import { emptyProject } from "./empty-project";

export interface FieldSession {
  repository: string;
  agent: string;
  path: string;
}

export function fieldSessions(folder = process.env.LEEWAY_FIELD): FieldSession[] {
  if (!folder) throw new Error("This needs a folder of real sessions. Set LEEWAY_FIELD.");
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".jsonl"))
    .sort()
    .map((name) => {
      const [repository = "", agent = ""] = name.split(sep);
      return { repository, agent, path: join(folder, name) };
    });
}

/** The session as it ended. */
export async function openFieldSession({ path }: FieldSession): Promise<DetailedSession> {
  const { sessions } = emptyProject();
  return (await sessions.open(await sessions.recognise(path), "full")).detailedSession();
}

/** For replaying the session. */
export async function eventsOf({ path }: FieldSession): Promise<SessionEvent[]> {
  const { agent, source } = await recogniseFile(emptyProject().machine, path);
  const events: SessionEvent[] = [];
  readSource(agent, source, undefined, { usageOnly: false, reset: () => {}, event: (event) => events.push(event) });
  return events;
}
