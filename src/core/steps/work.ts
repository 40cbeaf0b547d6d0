// What was done in a step, which names it where nothing else does.

import type { Call, DescribedCall } from "../activity/items";

export interface Work {
  edited: string[];
  read: string[];
  delegated: string[];
  /** The first of each other kind of call. */
  first: Partial<Record<Call["type"] | NonNullable<Call["purpose"]>, string>>;
}

const MOST_REMEMBERED = 50;

export const emptyWork = (): Work => ({ edited: [], read: [], delegated: [], first: {} });

export function noteWork(work: Work, { type, purpose, subject, paths = [subject] }: DescribedCall): void {
  const list =
    type === "edit" ? work.edited : type === "read" ? work.read : type === "dispatch" ? work.delegated : undefined;
  if (!list) work.first[purpose ?? type] ??= subject;
  for (const path of paths) if (list && list.length < MOST_REMEMBERED && !list.includes(path)) list.push(path);
}
