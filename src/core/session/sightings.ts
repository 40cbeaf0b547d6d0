// What use has shown of the size of a model's window.
import { DAY } from "../calendar";
import { groupBy } from "../collections";

/** A context that a model held or, with `compacted`, at which its agent compacted by itself. */
export interface Sighting {
  tokens: number;
  time: number;
  compacted?: boolean;
  /** The context that set the compaction off, with the results that came after `tokens`, where the agent says. */
  heldTokens?: number;
  /** The agent's release, where it is known. */
  version?: string;
  /** Where another session ran, whose own settings may explain its window. */
  project?: string;
}

export interface ModelInUse {
  agent: string;
  provider: string;
  model: string;
}

export type SharedSighting = Sighting & ModelInUse;

/** Hardly any default window is smaller, so less is not worth recording. */
const LEAST_TELLING = 64_000;
/** Subscriptions and habits change, so an older session says nothing of this one. */
export const SIGHTING_LIFE = 14 * DAY;
const MOST_KEPT = { forOneModel: 12, inAll: 200 };

const keyOf = ({ agent, provider, model }: ModelInUse): string => `${agent}\n${provider}\n${model}`;
const byTime = (a: Sighting, b: Sighting): number => a.time - b.time || a.tokens - b.tokens;

export const isTelling = ({ tokens, time }: Sighting): boolean => tokens > LEAST_TELLING && time > 0;

/** Of each model, the latest compaction and each context that no later one has matched. The oldest come first. */
export function tellingSightings(sightings: SharedSighting[]): SharedSighting[] {
  const kept = [...groupBy(sightings.filter(isTelling), keyOf).values()].flatMap((ofModel) => {
    const latestFirst = ofModel.sort(byTime).reverse();
    const unmatched: SharedSighting[] = [];
    for (const each of latestFirst)
      if (!each.compacted && each.tokens > (unmatched.at(-1)?.tokens ?? 0)) unmatched.push(each);
    const compaction = latestFirst.filter(({ compacted }) => compacted).slice(0, 1);
    return [...unmatched.slice(0, MOST_KEPT.forOneModel), ...compaction];
  });
  return kept.sort(byTime).slice(-MOST_KEPT.inAll);
}

export const recentSightings = (sightings: SharedSighting[], of: ModelInUse, time: number): Sighting[] =>
  sightings.filter((each) => keyOf(each) === keyOf(of) && Math.abs(time - each.time) < SIGHTING_LIFE);
