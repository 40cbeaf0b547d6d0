import type { Category, Item } from "../activity/items";
import { sum } from "../collections";
import { type Range, rangeAround } from "../estimate/range";

/** What has entered the window since the last compaction. */
export interface Fill {
  tokens: Partial<Record<Category, number>>;
  largest: (Item & { line: number })[];
}

const LARGEST_ITEMS = 10;

export const emptyFill = (): Fill => ({ tokens: {}, largest: [] });

export function addToFill(fill: Fill, item: Item, line: number): void {
  fill.tokens[item.category] = (fill.tokens[item.category] ?? 0) + item.tokens;
  if (item.tokens <= (fill.largest[LARGEST_ITEMS - 1]?.tokens ?? 0)) return;
  fill.largest = [...fill.largest, { ...item, line }].sort((a, b) => b.tokens - a.tokens).slice(0, LARGEST_ITEMS);
}

export const contentTokens = (fill: Fill): number => sum(Object.values(fill.tokens), (tokens) => tokens);

export interface FillReport {
  parts: { label: string; tokens: Range; percent: number }[];
  largest: { label: string; tokens: Range; line: number }[];
}

const LABELS: Record<Category, string> = {
  prompts: "Your prompts",
  reads: "File reads",
  searches: "Searches",
  commands: "Command output",
  subagents: "Subagent results",
  output: "The agent’s output",
  injected: "Summaries and attachments",
};

export function reportFill(fill: Fill, fixedPrompt: number, reportedTotal = 0): FillReport {
  const amounts: [string, number][] = [
    ["Fixed prompt", fixedPrompt],
    ...Object.entries(LABELS).map(([category, label]): [string, number] => [
      label,
      fill.tokens[category as Category] ?? 0,
    ]),
    ["Not shown in the transcript", reportedTotal - fixedPrompt - contentTokens(fill)],
  ];
  const present = amounts.filter(([, tokens]) => tokens > 0);
  const total = sum(present, ([, tokens]) => tokens);
  return {
    parts: present.map(([label, tokens]) => ({ label, tokens: rangeAround(tokens), percent: (100 * tokens) / total })),
    largest: fill.largest.map(({ label, tokens, doubt, line }) => ({
      label,
      tokens: rangeAround(tokens, doubt),
      line,
    })),
  };
}
