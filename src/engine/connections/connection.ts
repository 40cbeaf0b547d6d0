import type { Agent } from "../../agents/kit/agent";
import type { Link } from "../../agents/kit/link";
import { causeOf, inputError } from "../../core/errors";
import { listed, printable } from "../../core/text";
import type { Machine } from "../machine/machine";
import { redoOnConflict } from "../platform/write-conflict";
import { applyChanges } from "./apply";
import { type ChangeSet, type Direction, planOf } from "./changes";

export type { Direction };

export interface Connection {
  agent: string;
  label: string;
  /** The exact change, as a diff. Empty if there is nothing to do. */
  diff: string;
  files: string[];
  afterwards: string;
  /** What was not added because the user has an entry of that name. Empty if there is none. */
  clash: string;
}

export interface ConnectableAgent {
  name: string;
  label: string;
  installed: boolean;
  connected: boolean;
  /** Which file cannot be read, and why. The agent may then be connected after all. */
  problem?: string;
}

const connectable = ({ agents }: Machine): Agent[] => agents.filter(({ link }) => link);

const previewChanges = (machine: Machine, link: Link, direction: Direction): ChangeSet =>
  redoOnConflict(() => planOf(machine, link, direction));

/** Only shows the change, unless `apply` is set. */
export function changeConnection(machine: Machine, name: string, direction: Direction, apply: boolean): Connection {
  const { link, label } = machine.agentNamed(name) ?? {};
  if (!link || !label)
    throw inputError(
      `Name the agent to ${direction}. Leeway can connect ${listed(connectable(machine).map((agent) => agent.name))}`,
    );
  const { changes, clashes } = apply
    ? applyChanges(machine, link, direction)
    : previewChanges(machine, link, direction);
  return {
    agent: name,
    label,
    diff: printable(changes.map(({ file, shown }) => [file, ...shown].join("\n")).join("\n\n")),
    files: changes.map(({ file }) => file),
    afterwards: direction === "connect" ? link.afterwards(clashes.length === 0) : "",
    clash: clashes.map(describeClash).join(" "),
  };
}

const describeClash = ({ file, entry }: ChangeSet["clashes"][number]): string =>
  `${printable(file)} already has its own ${entry}, which is left alone, so Leeway’s MCP tools were not added. To add them, rename that entry and connect again.`;

export function connectableAgents(machine: Machine): ConnectableAgent[] {
  const [home] = machine.homes;
  return connectable(machine).map((agent) => ({
    name: agent.name,
    label: agent.label,
    installed: machine.isInstalled({ agent, home }),
    ...stateOf(machine, agent.link as Link),
  }));
}

function stateOf(machine: Machine, link: Link): Pick<ConnectableAgent, "connected" | "problem"> {
  try {
    return { connected: previewChanges(machine, link, "disconnect").changes.length > 0 };
  } catch (error) {
    return { connected: false, problem: causeOf(error) };
  }
}

export function outcomeOf({ label, diff, afterwards, clash }: Connection, direction: Direction): string {
  const sentences = diff
    ? [`${label} is ${direction}ed.`, afterwards]
    : [`${label} is ${direction === "connect" ? "already" : "not"} connected.`, "Nothing was changed."];
  return [...sentences, clash].filter(Boolean).join(" ");
}
