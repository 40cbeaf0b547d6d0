import { hostname } from "node:os";
import { sum } from "../core/collections";
import { BUILD } from "../engine/platform/store";
import type { Diagnostics } from "../present/diagnostics";
import type { Scope } from "./scope";

const UNWRITABLE = "Hooks say nothing and nothing new is saved, because this folder cannot be written";

export async function diagnose({ project, currentSession }: Scope): Promise<Diagnostics> {
  const { machine, tracker, workspace } = project;
  const history = await (await import("../engine/ledger/update")).updateLedger(machine, project.clock());
  await currentSession("full");
  const sessions = project.sessions.list(workspace);
  const everywhere = machine.everywhere();
  tracker.read(project.clock());
  machine.problems.guard(machine.store.folder, UNWRITABLE, () =>
    machine.store.write(machine.store.cachePath("probe"), "0"),
  );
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
    workspace: workspace.folders,
    tracker: { path: tracker.path ?? null, looked: tracker.candidates },
    agents,
    problems: machine.problems.list(),
  };
}
