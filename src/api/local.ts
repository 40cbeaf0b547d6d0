// The API as one process uses it, from one folder: a run of the command line, or a call of an MCP tool.

import { readFileSync } from "node:fs";
import type { Problem } from "../core/errors";
import { SIGHTING_LIFE } from "../core/session/sightings";
import { Machine } from "../engine/machine/machine";
import { recount } from "../engine/machine/recount";
import { settingsPath } from "../engine/machine/settings-file";
import { decode } from "../engine/platform/files";
import { storeOf } from "../engine/platform/store";
import { tidyStoreIfDue } from "../engine/platform/tidy";
import { Project } from "../engine/sessions/project";
import type { Api } from "./contract";
import type { AgentAnswer } from "./hook";
import { answerHook, answerStatusLine } from "./hook";
import { createApi } from "./index";
import type { Scope } from "./scope";

export interface Local extends Api {
  /** Both read an agent's payload. */
  hook(input: string): Promise<AgentAnswer>;
  statusLine(input: string): Promise<AgentAnswer>;
  /** The folder, and the repository that it is in. */
  roots: string[];
  agentNames(): string[];
  watchProgress(listener: Machine["onProgress"]): void;
  /** What could not be read on the way. */
  problems(): Problem[];
  /** Those of them in the settings and the tracker, which every answer rests on. */
  problemsWithInputs(): Problem[];
}

/** `caller` says which session an MCP request came from. Without it, the latest in the folder is meant. */
export type OpenLocal = (folder: string, caller?: { meta?: unknown; named?: string }) => Local;

export const localScope = (project: Project): Scope => ({
  project,
  currentSession: (depth) => project.sessions.latest(project.roots, depth),
  async updateLedger(patience) {
    const { machine, clock } = project;
    if (patience) return recount(machine, clock())?.waitBriefly();
    const { updateLedger } = await import("../engine/ledger/update");
    const { isPartial } = await updateLedger(machine, clock(), clock() - SIGHTING_LIFE);
    // Agents delete old transcripts, so the rest is recorded without keeping the user waiting.
    return isPartial && recount(machine, clock());
  },
});

export const openLocal: OpenLocal = (folder, caller) => {
  const machine = new Machine({ env: process.env });
  const project = Project.at(folder, machine);
  const scope = localScope(project);
  if (caller) scope.currentSession = async (depth) => (await import("./caller")).callingSession(project, caller, depth);
  const inputs = [settingsPath(machine.store), ...project.tracker.candidates];
  return {
    ...createApi(() => scope),
    hook: (input) => answerHook(project, input),
    statusLine: (input) => answerStatusLine(project, input),
    roots: project.roots,
    agentNames: () => machine.agents.map(({ name }) => name),
    watchProgress(listener) {
      machine.onProgress = listener;
    },
    problems: () => machine.problems.list(),
    problemsWithInputs: () => machine.problems.list().filter(({ path }) => inputs.includes(path)),
  };
};

export const tidyUp = (): void => tidyStoreIfDue(storeOf(process.env));

export const readStandardInput = (): string => decode(readFileSync(0));
