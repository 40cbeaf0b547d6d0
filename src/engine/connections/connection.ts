import type { Agent } from "../../agents/kit/agent";
import type { Link } from "../../agents/kit/link";
import { causeOf, inputError } from "../../core/errors";
import { listed, printable } from "../../core/text";
import type { Machine } from "../machine/machine";
import { redoOnConflict } from "../platform/write-conflict";
import { applyChanges } from "./apply";
import { changesOf, type Direction, type FileChange } from "./changes";

export type { Direction };

export interface Connection {
  agent: string;
  label: string;
  /** The exact change, as a diff. Empty if there is nothing to do. */
  diff: string;
  files: string[];
  afterwards: string;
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

const previewChanges = (machine: Machine, link: Link, direction: Direction): FileChange[] =>
  redoOnConflict(() => changesOf(machine, link, direction));

/** Only shows the change, unless `apply` is set. */
export function changeConnection(machine: Machine, name: string, direction: Direction, apply: boolean): Connection {
  const { link, label } = machine.agentNamed(name) ?? {};
  if (!link || !label)
    throw inputError(
      `Name the agent to ${direction}. Leeway can connect ${listed(connectable(machine).map((agent) => agent.name))}`,
    );
  const changes = apply ? applyChanges(machine, link, direction) : previewChanges(machine, link, direction);
  return {
    agent: name,
    label,
    diff: printable(changes.map(({ file, shown }) => [file, ...shown].join("\n")).join("\n\n")),
    files: changes.map(({ file }) => file),
    afterwards: direction === "connect" ? link.afterwards : "",
  };
}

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
    return { connected: previewChanges(machine, link, "disconnect").length > 0 };
  } catch (error) {
    return { connected: false, problem: causeOf(error) };
  }
}

export const outcomeOf = ({ label, diff, afterwards }: Connection, direction: Direction): string =>
  diff
    ? `${label} is ${direction}ed. ${afterwards}`.trim()
    : `${label} is ${direction === "connect" ? "already" : "not"} connected. Nothing was changed.`;
