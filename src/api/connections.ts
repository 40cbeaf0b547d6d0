import type { Connection } from "../engine/connections/connection";
import { changeConnection, outcomeOf } from "../engine/connections/connection";
import type { Machine } from "../engine/machine/machine";
import type { Actions } from "./contract";

export { connectableAgents } from "../engine/connections/connection";

export function connect(
  machine: Machine,
  { agent, direction, apply }: Parameters<Actions["changeConnection"]>[0],
): Connection & { outcome: string } {
  const connection = changeConnection(machine, agent, direction, apply);
  return { ...connection, outcome: outcomeOf(connection, direction) };
}
