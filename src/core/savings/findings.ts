// Adds up the sessions' charges, and ranks the habits that cost enough to be worth changing.

import { groupBy, median, sum } from "../collections";
import type { FixedPart } from "../events";
import { type Charge, chargesIn, type HabitRule } from "./charges";
import type { Digest } from "./digest";
import { type FixedPromptUse, fixedPromptCharges, fixedPromptUse } from "./fixed-prompt";
import type { Request } from "./requests";

export interface Culprit {
  key: string;
  project: string;
  tokens: number;
  cost: number | null;
  title?: string;
}

export interface Amount {
  times: number;
  tokens: number;
  /** In dollars, of the models that have a price. Null if none has. */
  cost: number | null;
  /** Of the period's spend, from 0 to 1. */
  share: number;
  hasUnpriced: boolean;
}

export interface Finding extends Amount {
  rule: HabitRule;
  /** The key of the file or the command, and its name once that has been read. */
  subject?: string;
  name?: string;
  meanSize: number;
  /** Too little could be saved for a change to be worth it. */
  isMinor: boolean;
  avoidable: number | null;
  /** The part of the cost that `long-session` has too, if that is among the findings. */
  shared: number | null;
  /** The costliest first. */
  sessions: Culprit[];
  pauses?: { medianMs: number; midTurn: number };
  /** The median size of each, in the sessions whose logs name it. */
  parts?: { part: FixedPart; tokens: number; sessions: number }[];
}

type Owned<T> = T & { key: string; project: string };

/** What is added to a fixed prompt is only estimated, and some of it is always needed. */
const smallestShare = ([first]: Charge[]): number => (first?.rule === "fixed-prompt" ? 0.03 : 0.01);
/** Nobody changes a habit to save less of the spend. */
const WORTH_A_CHANGE = 0.02;
/** Fewer than this is no habit. */
const FEWEST = { sessionsOfAFile: 3, runsOfACommand: 3 };

export class Survey {
  readonly #charges: Owned<Charge>[] = [];
  readonly #fixedPrompts: Owned<FixedPromptUse>[] = [];
  readonly #fixedParts: [string, number][] = [];
  readonly #seen = new Set<string>();
  #nominalSpend = 0;

  constructor(
    private readonly span: { from: number; to: number },
    /** Worktrees have the same files and commands. */
    private readonly repositoryOf: (folder: string) => string,
  ) {}

  /** A request that several transcripts have counts for the first. */
  add(key: string, agent: Parameters<typeof fixedPromptUse>[1], digest: Digest): void {
    const own = new Set(digest.requests.filter((request) => this.#claim(request)));
    if (!own.size) return;
    const counts = (request: Request): boolean => (own as Set<Request>).has(request);
    const owned = <T>(each: T): Owned<T> => ({ ...each, key, project: digest.project });
    for (const charge of chargesIn(digest, counts)) this.#charges.push(owned(charge));
    this.#fixedPrompts.push(...fixedPromptUse(digest, agent, counts).map(owned));
    this.#fixedParts.push(...Object.entries(digest.fixedParts).filter(([, tokens]) => tokens));
    this.#nominalSpend += sum(own, ({ isUnpriced, cost }) => (isUnpriced ? cost : 0));
  }

  /** `spend` is the period's, in dollars. The one with most at stake comes first, and minor ones last. */
  findings(spend: number): Finding[] {
    const whole = spend + this.#nominalSpend;
    const charges = [
      ...this.#charges.filter((charge) => !isOtherMiss(charge)),
      ...fixedPromptCharges(this.#fixedPrompts),
    ];
    const habits = groupBy(charges, ({ rule, subject, project }) =>
      subject ? `${rule} ${subject} ${this.repositoryOf(project)}` : rule,
    );
    const ranked = [...habits.values()]
      .filter((habit) => isHabit(habit) && matters(habit, whole))
      .sort((a, b) => atStake(b) - atStake(a));
    const found = ranked
      .map((habit) => findingOf(habit, whole, savable(ledBy(habit, ranked)) < WORTH_A_CHANGE * whole))
      .sort((a, b) => Number(a.isMinor) - Number(b.isMinor));
    const hasSimulation = found.some(({ rule }) => rule === "long-session");
    return found.map((finding) => ({
      ...finding,
      shared: hasSimulation ? finding.shared : null,
      ...(finding.rule === "fixed-prompt" && { parts: this.#parts() }),
    }));
  }

  /** What was spent on cache misses after neither a pause nor a change of model, if that is enough to matter. */
  otherMisses(spend: number): Amount | undefined {
    const [misses, whole] = [this.#charges.filter(isOtherMiss), spend + this.#nominalSpend];
    return matters(misses, whole) ? amountOf(misses, whole) : undefined;
  }

  #claim({ id, time }: Request): boolean {
    if (!id || time < this.span.from || time >= this.span.to || this.#seen.has(id)) return false;
    this.#seen.add(id);
    return true;
  }

  #parts(): Finding["parts"] {
    return [...groupBy(this.#fixedParts, ([part]) => part)]
      .map(([part, sizes]) => ({
        part: part as FixedPart,
        tokens: median(sizes.map(([, tokens]) => tokens)),
        sessions: sizes.length,
      }))
      .sort((a, b) => b.tokens - a.tokens);
  }
}

const isOtherMiss = ({ rule }: Charge): boolean => rule === "other-miss";
const matters = (charges: Charge[], whole: number): boolean =>
  whole > 0 && atStake(charges) >= smallestShare(charges) * whole;

function isHabit(charges: Owned<Charge>[]): boolean {
  const { rule } = charges[0] as Charge;
  if (rule === "same-file") return groupBy(charges, ({ key }) => key).size >= FEWEST.sessionsOfAFile;
  // The gain from a move that came before the period would be counted without its cost.
  if (rule === "long-session") return charges.some(({ times }) => times) && mostlyPays(charges);
  return rule !== "noisy-command" || charges.length >= FEWEST.runsOfACommand;
}

function mostlyPays(charges: Owned<Charge>[]): boolean {
  const gains = [...groupBy(charges, ({ key }) => key).values()].map((own) => sum(own, ({ cost }) => cost));
  return 2 * gains.filter((gain) => gain > 0).length > gains.length;
}

/** The agent's own prompt is no habit, so a fixed prompt is judged by what is added to it. */
const atStake = (charges: Charge[]): number =>
  sum(charges, ({ rule, cost, avoidable = 0 }) => (rule === "fixed-prompt" ? avoidable : cost));

/** Where a fresh start would not have helped with a cold return, finishing before the pause might, a little. */
const savable = (charges: Charge[]): number =>
  charges[0]?.rule === "cold-return"
    ? Math.max(
        sum(charges, ({ avoidable = 0 }) => avoidable),
        weight(charges) / 4,
      )
    : atStake(charges);

/** The costliest file or command stands for all of its kind, which may be small only one by one. */
function ledBy(habit: Charge[], ranked: Charge[][]): Charge[] {
  const alike = ranked.filter(([first]) => first?.rule === habit[0]?.rule);
  return alike[0] === habit ? alike.flat() : habit;
}

function dollars(charges: Charge[], part: "cost" | "avoidable" | "shared"): number | null {
  const priced = charges.filter((charge) => !charge.isUnpriced && charge[part] !== undefined);
  return priced.length ? sum(priced, (charge) => charge[part] ?? 0) : null;
}

const weight = (charges: Charge[]): number => sum(charges, ({ cost }) => cost);
const tokens = (charges: Charge[]): number => Math.round(sum(charges, (charge) => charge.tokens));

const amountOf = (charges: Charge[], whole: number): Amount => ({
  times: sum(charges, ({ times }) => times),
  tokens: tokens(charges),
  cost: dollars(charges, "cost"),
  share: weight(charges) / whole,
  hasUnpriced: charges.some(({ isUnpriced }) => isUnpriced),
});

function findingOf(charges: Owned<Charge>[], whole: number, isMinor: boolean): Finding {
  const { rule, subject } = charges[0] as Charge & { rule: HabitRule };
  const amount = amountOf(charges, whole);
  const misses = charges.flatMap(({ miss }) => (miss?.cause === "pause" ? miss : []));
  const sessions = [...groupBy(charges, ({ key }) => key)].sort(([, a], [, b]) => weight(b) - weight(a));
  return {
    rule,
    subject,
    ...amount,
    meanSize: sum(charges, (charge) => charge.size * charge.times) / amount.times,
    isMinor,
    avoidable: dollars(charges, "avoidable"),
    shared: dollars(charges, "shared"),
    sessions: sessions.map(([key, own]) => ({
      key,
      project: own[0]?.project ?? "",
      tokens: tokens(own),
      cost: dollars(own, "cost"),
    })),
    ...(misses.length > 0 && {
      pauses: {
        medianMs: median(misses.map(({ pauseMs }) => pauseMs)),
        midTurn: misses.filter(({ isMidTurn }) => isMidTurn).length,
      },
    }),
  };
}
