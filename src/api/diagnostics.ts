import { hostname } from "node:os";
import { sum } from "../core/collections";
import type { Problem } from "../core/errors";
import { plural } from "../core/text";
import type { History } from "../engine/ledger/update";
import { BUILD } from "../engine/platform/store";
import { findSessions } from "../engine/sessions/discover";
import type { Section } from "../present/why";
import type { Project } from "./scope";

export interface Diagnostics {
  build: string;
  node: string;
  machine: string;
  folder: string;
  workspace: string[];
  tracker: { path: string | null; looked: string[] };
  agents: {
    name: string;
    label: string;
    roots: string[];
    installed: boolean;
    sources: number;
    responses: number;
    sessionsHere: number;
    whyNoUsage?: string;
  }[];
  problems: Problem[];
}

const UNWRITABLE = "Hooks say nothing and nothing new is saved, because this folder cannot be written";

export function diagnose(project: Project, history: Pick<History, "accounts" | "sources">): Diagnostics {
  const { machine, tracker, workspace } = project;
  const sessions = findSessions(machine, workspace);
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
        ({ buckets }) => sum(buckets, ([, responses]) => responses),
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

export function diagnosticSections({
  build,
  node,
  machine,
  folder,
  workspace,
  tracker,
  agents,
  problems,
}: Diagnostics): Section[] {
  const describe = ({
    installed,
    roots,
    sources,
    responses,
    sessionsHere,
    whyNoUsage,
  }: Diagnostics["agents"][number]): string => {
    if (!installed) return roots.length ? `not found in ${roots.join(", ")}` : "not found";
    const usage =
      whyNoUsage && !responses
        ? `usage unknown: ${whyNoUsage}`
        : responses || !sources
          ? `${plural(responses, "response")} from ${plural(sources, "source")}`
          : `${plural(sources, "source")}, but none yields any usage`;
    return `${plural(sessionsHere, "session")} here · ${usage} · ${roots.join(", ")}`;
  };
  return [
    {
      title: "Leeway",
      lines: [
        { label: "Build", text: `${build}, on Node ${node}` },
        { label: "Machine", text: machine },
        { label: "Own folder", text: folder },
        { label: "Workspace", text: workspace.join(", ") || "no folder is open" },
        {
          label: "Tracker",
          text: tracker.path ?? `none${tracker.looked.length ? ` at ${tracker.looked.join(" or ")}` : ""}`,
        },
      ],
    },
    { title: "Agents", lines: agents.map((agent) => ({ label: agent.label, text: describe(agent) })) },
    {
      title: "Problems",
      lines: problems.length
        ? problems.map(({ path, message }) => ({ label: "", text: `${path}: ${message}` }))
        : [{ label: "", text: "None." }],
    },
  ];
}
