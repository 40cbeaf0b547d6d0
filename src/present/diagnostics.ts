import type { Problem } from "../core/errors";
import { plural } from "../core/text";
import type { Section } from "./sections";

export interface Diagnostics {
  build: string;
  node: string;
  machine: string;
  folder: string;
  settings: string;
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
  problems: (Problem & { remedy?: string })[];
}

const REMEDIES = {
  missing: "Correct the path in the extraFolders setting, mount its disk, or take it out of the setting.",
  denied: "Give your user permission to read it and the folders above it, or run Leeway as its owner.",
  link: "Point the link at something that exists, or remove it.",
  "not-a-folder": "Move the file that is in the folder’s place.",
  unwritable: "Make it writable or free some space on its disk, or set LEEWAY_HOME to another folder.",
  unintelligible:
    "If it is damaged, restore it from a backup or move it away. If its agent can still open it, update Leeway.",
  "refused-settings": "Its agent refuses the file too. Correct it, or restore it from a backup.",
  other: undefined,
};

export interface Fault extends Problem {
  kind?: keyof typeof REMEDIES;
}

export const withRemedy = ({ kind, ...problem }: Fault): Diagnostics["problems"][number] => ({
  ...problem,
  remedy: kind && REMEDIES[kind],
});

export function diagnosticSections({
  build,
  node,
  machine,
  folder,
  settings,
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
  const elsewhere = {
    label: "Not found?",
    text: `If you use such an agent, add the home folder that holds its files to leeway.extraFolders in the editor, or to "extraFolders" in ${settings}. If a variable such as CLAUDE_CONFIG_DIR or CODEX_HOME moves them, give Leeway the same value as the agent.`,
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
    {
      title: "Agents",
      lines: [
        ...agents.map((agent) => ({ label: agent.label, text: describe(agent) })),
        ...(agents.every(({ installed }) => installed) ? [] : [elsewhere]),
      ],
    },
    {
      title: "Problems",
      lines: problems.length
        ? problems.map(({ path, message, remedy }) => ({
            label: "",
            text: `${path}: ${message}${remedy ? ` ${remedy}` : ""}`,
          }))
        : [{ label: "", text: "None." }],
    },
  ];
}
