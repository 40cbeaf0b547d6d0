import { statSync } from "node:fs";
import { resolve, sep } from "node:path";
import type { Source } from "../../agents/kit/agent";
import type { Json } from "../../agents/kit/json";
import { inputError } from "../../core/errors";
import { sessionKey } from "../../core/session/session";
import type { Installation, Machine } from "../machine/machine";
import { LARGEST_RECORD, namedFile, readText } from "../platform/files";
import { isCompressed } from "../sources/bytes";
import { withDatabase } from "../sources/database";
import { parseLine, readOpening } from "../sources/records";
import type { FoundSession } from "./follower";

const LINES_TO_RECOGNISE = 60;

export const foundSession = ({ agent, home }: Installation, source: Source): FoundSession => ({
  agent,
  home,
  source,
  key: sessionKey(agent.name, source.session),
  changedAt: source.changedAt ?? home.changedAt(source.path),
});

/** Of one agent's folders, the one that holds the file has its settings and its sign-in. */
function ownerFirst(installations: Installation[], path: string): Installation[] {
  const owners = installations.filter(({ agent, home }) =>
    agent.roots(home).some((root) => path.startsWith(root + sep)),
  );
  return installations.map((at) => owners.find(({ agent }) => agent === at.agent) ?? at);
}

/** The session in a file that the user named. Its agent is recognised from the content. */
export function recogniseFile(machine: Machine, name: string): Promise<FoundSession> {
  return namedFile(name, () => {
    const path = resolve(name);
    const installations = ownerFirst(machine.everywhere(), path);
    const recognise = (opening: Json[]): FoundSession | undefined => {
      for (const at of installations) {
        const source = at.agent.recognise(path, opening, at.home);
        if (source) return foundSession(at, source);
      }
      return undefined;
    };
    const lines: Json[] = [];
    const isDatabase = /\.(db|vscdb)$/.test(path) && statSync(path).isFile();
    if (!isDatabase) readOpening(path, LINES_TO_RECOGNISE, (record) => lines.push(record));
    const fromLines = recognise(lines);
    if (fromLines) return fromLines;
    if (isDatabase)
      throw inputError(withDatabase(path, () => "it holds no session that can be opened by naming the file"));

    const { size } = statSync(path);
    const whole = size <= LARGEST_RECORD && !isCompressed(path) ? parseLine(readText(path, LARGEST_RECORD)) : undefined;
    const fromWhole = whole && recognise([whole]);
    if (fromWhole) return fromWhole;
    throw inputError(
      size === 0
        ? "it is empty"
        : lines.length || whole
          ? "it is not a transcript of any agent that Leeway knows"
          : "it is not JSON lines in UTF-8",
    );
  });
}
