import { readdirSync } from "node:fs";
import { join } from "node:path";
import type { DetailedSession } from "../../src/core/session/session";
import { Machine } from "../../src/engine/machine/machine";
import { Project } from "../../src/engine/sessions/project";
import { sharedPath } from "../shared-data";
import { SCRATCH } from "./rig";

export const emptyProject = (clock?: () => number): Project =>
  new Project(new Machine({ env: { HOME: join(SCRATCH, "empty"), LEEWAY_SYSTEM_ROOT: SCRATCH } }), [], clock);

/** The main conversations, without subagents' files. */
export async function publicSessions(): Promise<DetailedSession[]> {
  const project = emptyProject();
  const names = readdirSync(sharedPath("data/public"), { recursive: true, encoding: "utf8" }).filter(
    (name) => /\.jsonl?$/.test(name) && !name.includes("agent-a") && !/agent-\w+\.jsonl$/.test(name),
  );
  const sessions: DetailedSession[] = [];
  for (const name of names.sort())
    sessions.push(
      (
        await project.sessions.open(await project.sessions.recognise(sharedPath("data/public", name)), "full")
      ).detailedSession(),
    );
  return sessions;
}
