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
  const fixed = Math.min(total, parts.find(({ part }) => part === "fixed-prompt")?.tokens.mid ?? 0);
  const estimated = sum(parts, ({ part, tokens }) => (part === "fixed-prompt" ? 0 : tokens.mid));
  // Estimates may add up to more than the agent reports. The fixed prompt's size is known, so only they give way.
  const sized = parts.map(({ part, tokens }) => ({
    part,
    tokens: part === "fixed-prompt" ? fixed : (tokens.mid * (total - fixed)) / estimated,
  }));
  return {
    title: `What fills the ${reported ? `${short(reported)} of context` : "context"}`,
    parts: sized
      .sort((a, b) => b.tokens - a.tokens)
      .map(({ part, tokens }) => {
        const share = (100 * tokens) / total;
        return {
          kind: part,
          label: FILL_PARTS[part],
          percent: share,
          share: share < 0.5 ? "<1%" : percent(share),
          amount: `≈${short(Number(tokens.toPrecision(2)))}`,
        };
      }),
    largest: largest.map(({ origin, tokens, line }) => ({
      label: capitalise(itemLabel(origin)),
      amount: range(tokens),
      line,
    })),
  };
}
