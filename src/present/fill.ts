// What fills the window, as one bar whose parts add up to the context.

import { sum } from "../core/collections";
import type { Context } from "../core/context/context";
import type { Fill } from "../core/report/report";
import { capitalise, percent, range, short } from "./format";
import { itemLabel } from "./items";
import { FILL_PARTS } from "./report";

export interface FillView {
  title: string;
  /** The largest first. */
  parts: { kind: Fill["parts"][number]["part"]; label: string; percent: number; share: string; amount: string }[];
  largest: { label: string; amount: string; line: number }[];
}

export function fillView({ parts, largest }: Fill, context: Context | null): FillView {
  const reported = context?.basis === "reported" ? context.tokens : undefined;
  const total = reported ?? sum(parts, ({ tokens }) => tokens.mid);
  return {
    title: `What fills the ${reported ? `${short(reported)} of context` : "context"}`,
    parts: parts
      .toSorted((a, b) => b.percent - a.percent)
      .map(({ part, percent: share }) => ({
        kind: part,
        label: FILL_PARTS[part],
        percent: share,
        share: share < 0.5 ? "<1%" : percent(share),
        amount: `≈${short(Number(((total * share) / 100).toPrecision(2)))}`,
      })),
    largest: largest.map(({ origin, tokens, line }) => ({
      label: capitalise(itemLabel(origin)),
      amount: range(tokens),
      line,
    })),
  };
}
