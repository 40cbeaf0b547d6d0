import { readdirSync } from "node:fs";
import { join } from "node:path";
import { Project } from "../../src/api/scope";
import type { Session } from "../../src/core/session/session";
import { Machine } from "../../src/engine/machine/machine";
import { recogniseFile } from "../../src/engine/sessions/discover";
import { sharedPath } from "../shared-data";
import { SCRATCH } from "./rig";

export const emptyProject = (clock?: () => number): Project =>
  new Project(new Machine({ env: { HOME: join(SCRATCH, "empty") } }), [], clock);

/** The main conversations, without subagents' files. */
export async function publicSessions(): Promise<Session[]> {
  const project = emptyProject();
  const names = readdirSync(sharedPath("data/public"), { recursive: true, encoding: "utf8" }).filter(
    (name) => /\.jsonl?$/.test(name) && !name.includes("agent-a") && !/agent-\w+\.jsonl$/.test(name),
  );
  const sessions: Session[] = [];
  for (const name of names.sort())
    sessions.push(
      (await project.open(await recogniseFile(project.machine, sharedPath("data/public", name)), "full")).session(),
    );
  return sessions;
}
