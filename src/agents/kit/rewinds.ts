// A rewind logs where the conversation went back to, but not how large it was there. So the sizes are remembered.
import { type EventBody, type SessionEvent, START } from "../../core/events";
import { hash } from "../../core/hash";
import type { Reading } from "./agent";

/** A stretch of the main conversation in which the context's figure stayed the same. */
interface Stretch {
  /** 0 at the start and after a compaction, until a later figure stands in as an estimate. */
  tokens: number;
  estimated?: boolean;
  /** Hashes of its records' ids. */
  ids: number[];
  prompts: number;
}

/** The stretch that the conversation is in comes last. */
export type Trail = Stretch[];

const MOST_STRETCHES = 100;
/** Of older stretches, those with a prompt are kept longest, since that is where people go back to. */
const RECENT_STRETCHES = 25;
const MOST_IDS = 10;

export const emptyTrail = (): Trail => [{ tokens: 0, ids: [hash(START)], prompts: 0 }];

const current = (trail: Trail): Stretch => trail.at(-1) as Stretch;

/** A reading that also lays the trail. */
export function trailing(trail: Trail, reading: Reading): Reading {
  if (reading.usageOnly) return reading;
  const emit = (event: SessionEvent): void => {
    if (!event.thread) extend(trail, event);
    reading.emit(event);
  };
  return { ...reading, emit };
}

function extend(trail: Trail, event: SessionEvent): void {
  const last = current(trail);
  if (event.kind === "prompt") last.prompts++;
  else if (event.kind === "compaction") begin(trail, 0);
  else if (event.kind === "context" && event.tokens > 0) {
    if (event.tokens === last.tokens && (event.estimated || !last.estimated)) return;
    if (!last.tokens) Object.assign(last, { tokens: event.tokens, estimated: true });
    begin(trail, event.tokens, event.estimated);
  }
}

function begin(trail: Trail, tokens: number, estimated?: boolean): void {
  trail.push({ tokens, estimated, ids: [], prompts: 0 });
  if (trail.length <= MOST_STRETCHES) return;
  const spare = trail.findIndex(({ prompts }) => !prompts);
  trail.splice(spare < trail.length - RECENT_STRETCHES ? spare : 0, 1);
}

function stretchOf(trail: Trail, id: string): Stretch | undefined {
  const wanted = hash(id);
  return trail.findLast(({ ids }) => ids.includes(wanted));
}

/** A record lies in the current stretch, or else beside the record that is named. */
export function markRecord(trail: Trail, id: string, beside?: string): void {
  const { ids } = (beside && stretchOf(trail, beside)) || current(trail);
  ids.push(hash(id));
  if (ids.length > MOST_IDS) ids.splice(MOST_IDS / 2, 1);
}

const figureOf = ({ tokens, estimated }: Stretch): EventBody => ({ kind: "context", tokens, estimated });

/** The figure at a record, if the conversation has since moved on. Later stretches stay, as a branch can be taken up again. */
export function returnTo(trail: Trail, id: string): EventBody | undefined {
  const stretch = stretchOf(trail, id);
  if (!stretch || stretch === current(trail)) return undefined;
  trail.push(...trail.splice(trail.indexOf(stretch), 1));
  return figureOf(stretch);
}

/** The figure before the latest prompts, which are forgotten. */
export function undoPrompts(trail: Trail, count: number): EventBody | undefined {
  let left = count;
  while (trail.length > 1 && left > current(trail).prompts) left -= (trail.pop() as Stretch).prompts;
  const stretch = current(trail);
  stretch.prompts = Math.max(0, stretch.prompts - left);
  return count ? figureOf(stretch) : undefined;
}
