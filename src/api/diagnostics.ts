import { hostname } from "node:os";
import { sum } from "../core/collections";
import { REFUSED_SETTINGS } from "../engine/machine/home-folder";
import { faultyTranscripts, readAllSettings, unreadableRoots } from "../engine/machine/inspection";
import type { Machine } from "../engine/machine/machine";
import { settingsPath } from "../engine/machine/settings-file";
import { obstacleAt } from "../engine/platform/obstacles";
import { Problems } from "../engine/platform/problems";
import { BUILD } from "../engine/platform/store";
import { type Diagnostics, type Fault, withRemedy } from "../present/diagnostics";
import type { Scope } from "./scope";

const UNWRITABLE = "Hooks say nothing and nothing new is saved, because this folder cannot be written";

export async function diagnose({ project, currentSession }: Scope): Promise<Diagnostics> {
  const { machine, tracker, workspace } = project;
  const history = await (await import("../engine/ledger/update")).updateLedger(machine, project.clock());
  await currentSession("full");
  const sessions = project.sessions.list(workspace);
  const everywhere = machine.everywhere();
  tracker.read(project.clock());
  readAllSettings(machine, project.roots);
  const agents = [...new Set(everywhere.map(({ agent }) => agent))].map((agent) => {
    const roots = machine.homes.flatMap((home) =>
      agent.roots(home).map((path) => ({ path, exists: home.exists(path) })),
    );
    const present = roots.filter(({ exists }) => exists);
    return {
      name: agent.name,
      label: agent.label,
      roots: (present.length ? present : roots.slice(0, 1)).map(({ path }) => path),
      installed: present.length > 0,
      whyNoUsage: agent.whyNoUsage,
      sources: history.sources[agent.name] ?? 0,
      responses: sum(
        history.accounts.filter((account) => account.agent === agent.name),
        ({ buckets }) => sum(buckets, ({ responses }) => responses),
      ),
      sessionsHere: sessions.filter((session) => session.agent === agent).length,
    };
  });
  return {
    build: BUILD,
    node: process.versions.node,
    machine: hostname(),
    folder: machine.store.folder,
    settings: settingsPath(machine.store),
    workspace: workspace.folders,
    tracker: { path: tracker.path ?? null, looked: tracker.candidates },
    agents,
    problems: faultsOf(machine).map(withRemedy),
  };
}

/** One for each path. What is found only here is not kept, so it cannot outlive its cause. */
function faultsOf(machine: Machine): Fault[] {
  const { store } = machine;
  const writing = new Problems();
  writing.guard(store.folder, UNWRITABLE, () => store.write(store.cachePath("probe"), "0"));
  const transcripts = faultyTranscripts(machine);
  const homes = machine.homes.map(({ path }) => path);
  const faults: Fault[] = [
    ...transcripts.map(
      ({ isUnintelligible, ...problem }): Fault => ({
        ...problem,
        kind: isUnintelligible ? "unintelligible" : obstacleAt(problem.path)?.kind,
      }),
    ),
    ...machine.problems.list().map((problem): Fault => {
      const kind = problem.message.startsWith(REFUSED_SETTINGS) ? "refused-settings" : obstacleAt(problem.path)?.kind;
      return { ...problem, kind: kind !== "missing" || homes.includes(problem.path) ? kind : undefined };
    }),
    ...unreadableRoots(machine).map((problem): Fault => ({ ...problem, kind: obstacleAt(problem.path, true)?.kind })),
    ...writing.list().map((problem): Fault => ({ ...problem, kind: "unwritable" })),
  ];
  const byPath = new Map<string, Fault>();
  for (const fault of faults) byPath.set(fault.path, { ...fault, kind: fault.kind ?? byPath.get(fault.path)?.kind });
  return [...byPath.values()];
}
