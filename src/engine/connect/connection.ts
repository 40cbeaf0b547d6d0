// Connects an agent to Leeway, or disconnects it. Every file is worked out before any is written.
import { mkdirSync, readFileSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { writeFileSync as writeAtomically } from "atomically";
import { AGENTS, agentNamed } from "../../agents";

import type { Addition, Link } from "../../agents/link";
import { groupBy } from "../../core/collections";
import { causeOf, inputError } from "../../core/errors";
import { listed, printable } from "../../core/format";
import { fingerprint } from "../../core/hash";
import { statOf } from "../files";
import { isInstalled, type Machine } from "../machine";
import { type Edit, type FileEditor, type Receipt, wholeFile } from "./edit";
import { jsonFile } from "./json-file";
import { launcherOf, writeLauncher } from "./launcher";
import { tomlFile } from "./toml-file";

export type Direction = "connect" | "disconnect";

export interface Connection {
  agent: string;
  label: string;
  /** The exact change, as a diff. Empty if there is nothing to do. */
  diff: string;
  files: string[];
  afterwards: string;
}

interface FileChange extends Edit {
  file: string;
  receipt: Receipt;
}

const CONNECTABLE = AGENTS.filter(({ link }) => link);

const receiptPath = ({ store }: Machine, file: string): string =>
  store.path("connections", `${fingerprint(file)}.json`);

/** A byte-order mark is kept, and bytes that would not survive being written back are refused. */
const exactText = (file: string): string | undefined =>
  statOf(file) && new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(readFileSync(file));

const EDITORS = { file: wholeFile, "toml-table": tomlFile, item: jsonFile, property: jsonFile, wrapper: jsonFile };

function editOf(
  text: string | undefined,
  additions: [Addition, ...Addition[]],
  direction: Direction,
  launcher: string,
  receipt: Receipt,
): Edit {
  const editor = EDITORS[additions[0].kind] as FileEditor<Addition>;
  if (direction === "disconnect")
    return text?.trim() ? editor.disconnect(text, additions, launcher, receipt) : { text, shown: [] };
  if (!text?.trim()) receipt.blank = text ?? null;
  return editor.connect(text, additions, launcher, receipt);
}

function changesOf(machine: Machine, link: Link, direction: Direction): FileChange[] {
  const [host] = machine.hosts;
  const launcher = launcherOf(machine.store);
  const changes = [...groupBy(link.additions(host, launcher), ({ file }) => file)].map(([file, additions]) => {
    const receipt = machine.store.readJson<Receipt>(receiptPath(machine, file)) ?? { created: [] };
    try {
      return {
        file,
        receipt,
        ...editOf(exactText(file), additions as [Addition], direction, launcher.path, receipt),
      };
    } catch (error) {
      throw inputError(`${file} is left alone, and nothing was changed, because ${causeOf(error)}`);
    }
  });
  return changes.filter(({ shown }) => shown.length);
}

/** Only shows the change, unless `apply` is set. */
export function changeConnection(machine: Machine, name: string, direction: Direction, apply: boolean): Connection {
  const { link, label } = agentNamed(name) ?? {};
  if (!link || !label)
    throw inputError(
      `Name the agent to ${direction}. Leeway can connect ${listed(CONNECTABLE.map((agent) => agent.name))}`,
    );
  const changes = changesOf(machine, link, direction);

  if (apply && direction === "connect") writeLauncher(machine.store);
  for (const { file, text, receipt } of apply ? changes : []) {
    try {
      if (direction === "connect") machine.store.write(receiptPath(machine, file), JSON.stringify(receipt));
      mkdirSync(dirname(file), { recursive: true });
      if (text === undefined) rmSync(file);
      else writeAtomically(file, text, statOf(file) ? {} : { mode: 0o600 });
      if (direction === "disconnect") rmSync(receiptPath(machine, file), { force: true });
    } catch (error) {
      throw inputError(`Cannot write ${file}: ${causeOf(error)}`);
    }
  }
  return {
    agent: name,
    label,
    diff: printable(changes.map(({ file, shown }) => [file, ...shown].join("\n")).join("\n\n")),
    files: changes.map(({ file }) => file),
    afterwards: direction === "connect" ? link.afterwards : "",
  };
}

export function connectableAgents(
  machine: Machine,
): { name: string; label: string; installed: boolean; connected: boolean }[] {
  const [host] = machine.hosts;
  const isConnected = (link: Link): boolean => {
    try {
      return changesOf(machine, link, "disconnect").length > 0;
    } catch {
      // Connecting it names the damaged file.
      return false;
    }
  };
  return CONNECTABLE.map((agent) => ({
    name: agent.name,
    label: agent.label,
    installed: isInstalled({ agent, host }),
    connected: isConnected(agent.link as Link),
  }));
}

export const outcomeOf = ({ label, diff, afterwards }: Connection, direction: Direction): string =>
  diff
    ? `${label} is ${direction}ed. ${afterwards}`.trim()
    : `${label} is ${direction === "connect" ? "already" : "not"} connected. Nothing was changed.`;
