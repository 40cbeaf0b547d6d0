import type { Problem } from "../core/errors";
import { plural } from "../core/text";
import type { Section } from "./sections";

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
