// A look at every agent's folders and files, for faults that ordinary reading passes over. It keeps nothing.
import { EVERYWHERE } from "../../agents/kit/agent";
import { causeOf, type Problem } from "../../core/errors";
import { isAbsence } from "../platform/files";
import { obstacleAt } from "../platform/obstacles";
import { isUnintelligible } from "../sources/understood";
import type { Machine } from "./machine";

export function unreadableRoots(machine: Machine): Problem[] {
  return machine.everywhere().flatMap(({ agent, home }) =>
    agent.roots(home).flatMap((path) => {
      const obstacle = obstacleAt(path, true);
      if (!obstacle || obstacle.kind === "missing") return [];
      return { path, message: `${agent.label}’s sessions cannot be looked for here: ${obstacle.cause}.` };
    }),
  );
}

export function faultyTranscripts(machine: Machine): (Problem & { isUnintelligible?: boolean })[] {
  return machine.installed().flatMap(({ agent, home }) => {
    const sources = [...agent.history(home), ...agent.sessions(home, EVERYWHERE)];
    return [...new Map(sources.map((source) => [source.path, source]))].flatMap(([path, source]) => {
      try {
        const message = `Nothing in it was understood as a record of ${agent.label}, so none of it is counted.`;
        return isUnintelligible(agent, source, home) ? { path, message, isUnintelligible: true } : [];
      } catch (error) {
        return isAbsence(error) ? [] : { path, message: `It cannot be read: ${causeOf(error)}.` };
      }
    });
  });
}

/** Only an agent's own code knows which settings it has, so each is asked what it would be for a session. */
export function readAllSettings(machine: Machine, projects: string[]): void {
  for (const { agent, home } of machine.everywhere()) {
    for (const cwd of [undefined, ...projects]) agent.windowRules({ model: "", cwd }, home);
    agent.presets(home, projects);
  }
}
