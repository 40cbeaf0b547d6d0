// Names a step for what was done in it.

import { capitalise } from "../../present/format";
import type { Call } from "../activity/items";
import { groupBy, maxBy } from "../collections";
import { clip, fileName } from "../text";

export interface Work {
  calls: number;
  edited: string[];
  read: string[];
  delegated: string[];
  /** The first of each other kind of call. */
  first: Partial<Record<Call["type"] | NonNullable<Call["purpose"]>, string>>;
}

const MOST_REMEMBERED = 50;
const LONGEST_PAIR = 28;

export const emptyWork = (): Work => ({ calls: 0, edited: [], read: [], delegated: [], first: {} });

export function noteWork(work: Work, { type, purpose, subject, paths = [subject] }: Call): void {
  work.calls++;
  const list =
    type === "edit" ? work.edited : type === "read" ? work.read : type === "dispatch" ? work.delegated : undefined;
  if (!list) work.first[purpose ?? type] ??= subject;
  for (const path of paths) if (list && list.length < MOST_REMEMBERED && !list.includes(path)) list.push(path);
}

export function describeWork({ edited, read, delegated, first }: Work): string {
  const achievements = [
    delegated.length > 0 && (delegated.length > 1 ? `run ${delegated.length} subagents` : `delegate “${delegated[0]}”`),
    edited.length > 0 && `edit ${describeFiles(edited)}`,
    first["propose-plan"] && "propose a plan",
  ].filter(Boolean);
  const checks = [first.tests ? "run tests" : first.checks && "run checks", first.commit && "commit"].filter(Boolean);
  const study =
    (read.length > 0 && `read ${describeFiles(read)}`) ||
    (first.fetch && `look up ${clip(first.fetch, 45)}`) ||
    (!checks.length && first.command && `run ${clip(first.command, 45)}`) ||
    (!checks.length && first.search && `search ${clip(first.search, 45)}`) ||
    (first.other && `use ${first.other}`);
  const parts = [...(achievements.length ? achievements : [study]), ...checks].filter(Boolean);
  return capitalise(parts.join(", ") || "reply");
}

function describeFiles(paths: string[]): string {
  const names = paths.map((path) => clip(fileName(path), 32));
  if (names.length === 1 || (names.length === 2 && names.join("").length <= LONGEST_PAIR)) return names.join(" and ");
  const byFolder = groupBy(paths, (path) => path.split("/").at(-2) ?? "");
  const [folder, inFolder = []] = maxBy(byFolder, ([, files]) => files.length) ?? [];
  if (folder && inFolder.length === paths.length) return `${paths.length} files in ${folder}/`;
  return `${names[0]} and ${names.length - 1} more`;
}
