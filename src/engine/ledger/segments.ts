// The ledger on disk: files that are written once under a new name and never changed. See docs/storage.md.
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { writeFileSync as writeDurably } from "atomically";
import { parseJson } from "../../agents/json";
import type { Group } from "../../core/history/entries";
import { isAbsence, statOf } from "../files";
import type { Store } from "../store";

const LEDGER_VERSION = 1;
const FORMAT = "leeway-ledger";

export interface Segment {
  name: string;
  size: number;
  changedAt: number;
}

export interface SegmentContent {
  groups: Group[];
  fault?: "damaged" | "newer";
}

const isAmount = (value: unknown): boolean => typeof value === "number" && value >= 0;

function isGroup(value: unknown): value is Group {
  const { agent, session, project, model, rows } = (value ?? {}) as Group;
  const isRow = (row: unknown[]): boolean =>
    Array.isArray(row) &&
    row.length === 10 &&
    row.every((part, index) =>
      index === 0 ? typeof part === "string" : isAmount(part) || (index === 9 && part === null),
    );
  return (
    [agent, session, project, model].every((name) => typeof name === "string") &&
    Array.isArray(rows) &&
    rows.every(isRow)
  );
}

export class Segments {
  readonly folder: string;

  constructor(private readonly store: Store) {
    this.folder = store.path("ledger");
  }

  path(name: string): string {
    return this.store.path("ledger", name);
  }

  list(): Segment[] {
    try {
      return readdirSync(this.folder)
        .filter((name) => name.endsWith(".jsonl"))
        .sort()
        .map((name) => this.#describe(name));
    } catch (error) {
      if (isAbsence(error)) return [];
      throw error;
    }
  }

  /** Whatever is still readable in a damaged segment is returned. */
  read(name: string): SegmentContent {
    const [first, ...lines] = readFileSync(this.path(name), "utf8").trimEnd().split("\n");
    const header = parseJson(first) as { format?: string; version?: number; groups?: number } | undefined;
    if (Number(header?.version) > LEDGER_VERSION) return { groups: [], fault: "newer" };
    const groups = lines.map((line): unknown => parseJson(line)).filter(isGroup);
    return {
      groups,
      fault:
        header?.format === FORMAT && header.groups === groups.length && groups.length === lines.length
          ? undefined
          : "damaged",
    };
  }

  publish(groups: Group[]): Segment {
    const name = `${Date.now().toString(36)}-${process.pid.toString(36)}-${Math.random().toString(36).slice(2)}.jsonl`;
    const lines = [{ format: FORMAT, version: LEDGER_VERSION, groups: groups.length }, ...groups].map(
      (line) => `${JSON.stringify(line)}\n`,
    );
    this.store.write(this.path(name), lines.join(""), writeDurably);
    return this.#describe(name);
  }

  remove(name: string): void {
    rmSync(this.path(name), { force: true });
  }

  #describe(name: string): Segment {
    const stats = statOf(this.path(name));
    return { name, size: stats?.size ?? 0, changedAt: stats?.mtimeMs ?? 0 };
  }
}
