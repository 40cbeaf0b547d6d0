// The History tab. Each control comes with the question that it leads to, so the page holds no rule.

import { exact, plural } from "../core/text";
import type { HistoryQuestion } from "../core/usage/history-question";
import { backTo, inPeriod, keysOpened, opening, regrouped, withMoreRows } from "../core/usage/history-question";
import type { Overview, SettledQuestion } from "../core/usage/overview";
import { isBackwards, type Period } from "../core/usage/period";
import type { LimitSuggestion } from "../core/usage/suggestions";
import type { Grouping, Measure, Spend, TimeUnit, UsageRow } from "../core/usage/usage-report";
import { amountOf, GROUPINGS, groupingsOf } from "../core/usage/usage-report";
import { capitalise, counted, dotted, listPrice } from "./format";
import { type ChartView, chartView } from "./history-chart";
import { daysText, type GroupName, type GroupNamer, periodLabel } from "./history-names";
import { type SuggestionView, suggestionView } from "./limit-suggestions";
import { marksExplained, totalOf } from "./usage";

export interface Option {
  label: string;
  isChosen: boolean;
  asks: HistoryQuestion;
}

export interface HistoryRow extends GroupName {
  keys: string[];
  /** With two groupings: it is a part of the whole above it. */
  isPart: boolean;
  /** Its place among the chart's series, if it has one of its own. */
  series: number | null;
  /** In the chosen measure, then in the other. */
  figures: [string, string];
  /** Of the largest row's amount. */
  percent: number;
  /** Every count, for a tooltip. */
  counts: string;
  opens: HistoryQuestion | null;
}

export interface HistoryView {
  /** What is on show, with every default filled in. */
  question: SettledQuestion;
  days: Period;
  /** The same with its days spelled out, for the date fields to change. */
  byDates: HistoryQuestion;
  words: typeof WORDS;
  /** Such as "Last week, shop, by session". */
  title: string;
  asOf: number;
  /** Set where nothing has ever been spent. Nothing else is shown then. */
  neverUsed: string | null;
  /** Says that the periods' figures are only those of what is open. */
  scope: string | null;
  periods: (Option & { figure: string })[];
  measures: Option[];
  groupings: Option[];
  secondGroupings: Option[];
  /** The way back from an opened row. Its last is what is on show. */
  trail: Option[];
  total: { figure: string; text: string };
  chart: ChartView | null;
  headings: [string, string, string];
  rows: HistoryRow[];
  more: Omit<Option, "isChosen"> | null;
  /** Shown in place of the rows. */
  empty: string | null;
  /** The id of the session that is open, whose report goes under the rows. */
  session: string | null;
  /** What to list the savings of. They are known only for a period, and a project in it. */
  savingsOf: (Period & { projectKey?: string }) | null;
  notes: string[];
  suggestions: SuggestionView[];
}

export interface HistoryFacts extends Overview {
  asOf: number;
  isEmpty: boolean;
  /** The user's own, in tokens. */
  limits: Partial<Record<TimeUnit, number>>;
  suggestions: LimitSuggestion[];
  /** Why some agents' spend is missing. */
  unknown: string[];
}

const MEASURES: Record<Measure, { label: string; heading: string; other: Measure; write(spend: Spend): string }> = {
  dollars: { label: "Dollars", heading: "List price", other: "tokens", write: listPrice },
  tokens: {
    label: "Tokens",
    heading: "Tokens",
    other: "dollars",
    write: ({ budgetTokens, usage }) => counted(budgetTokens, usage),
  },
};

/** The words that are the same for every question. */
const WORDS = {
  asOf: "As of",
  period: "Period",
  since: "First day",
  until: "Last day",
  grouping: "Group by",
  secondGrouping: "Then by",
  measure: "Measure",
  refresh: "Refresh",
  setBudget: "Set a budget",
  export: "Export",
  readingReport: "Reading its transcript…",
  wholeReport: "Open in full",
};

const NEVER_USED = "No usage has been recorded on this machine yet. It appears here as soon as an agent reports some.";
const WHAT_IS_COUNTED =
  "Tokens are input, cache writes and output. Dollars are API list prices, or the agent’s own figure, and not what a subscription is billed.";

const isNothing = ({ responses, budgetTokens, cost, usage }: Spend): boolean =>
  !(responses || budgetTokens || cost || usage.lowerBound);

export function historyView(facts: HistoryFacts, nameOf: GroupNamer): HistoryView {
  const { question, report, hasMore, groupsLeft } = facts;
  const { by, thenBy, measure } = question;
  const { project, ...narrower } = keysOpened(question);
  const { write, heading, other } = MEASURES[measure];
  const total = totalOf(report);
  const days = { since: report.since, until: report.until };
  const chart = chartView(facts, nameOf);
  const scope = openedLabels(inPeriod(question, "all"), nameOf);
  return {
    question,
    days,
    byDates: inPeriod(question, days),
    words: WORDS,
    title: historyTitle(question, nameOf),
    asOf: facts.asOf,
    neverUsed: facts.isEmpty ? NEVER_USED : null,
    scope: scope.length ? `Only ${scope.join(", ")}` : null,
    periods: facts.periods.map(({ name, spend }) => ({
      label: periodLabel(name),
      figure: isNothing(spend) ? "none" : write(spend),
      isChosen: name === question.period,
      asks: inPeriod(question, name),
    })),
    measures: (["dollars", "tokens"] as const).map((each) => ({
      label: MEASURES[each].label,
      isChosen: each === measure,
      asks: { ...question, measure: each },
    })),
    groupings: GROUPINGS.map((each) => ({
      label: `By ${each}`,
      isChosen: each === by,
      asks: regrouped(question, each, thenBy),
    })),
    secondGroupings: [undefined, ...GROUPINGS.filter((each) => each !== by)].map((each) => ({
      label: each ? `Then by ${each}` : "No subgroups",
      isChosen: each === thenBy,
      asks: regrouped(question, by, each),
    })),
    trail: trailOf(question, nameOf),
    total: {
      figure: write(total),
      text: dotted([otherFigure(total, other), `${counted(total.usage.cacheRead, total.usage)} cache reads`]),
    },
    chart,
    headings: [capitalise(groupingsOf(question).join(" and ")), heading, MEASURES[other].heading],
    rows: rowsOf(facts, nameOf, chart !== null),
    more: hasMore ? { label: moreText(groupsLeft, by), asks: withMoreRows(question) } : null,
    empty: report.rows.length ? null : whyEmpty(days),
    session: keysOpened(question).session ?? null,
    savingsOf: report.rows.length && !Object.keys(narrower).length ? { ...days, projectKey: project } : null,
    notes: [WHAT_IS_COUNTED, ...marksExplained(marksOf(facts)), ...facts.unknown],
    suggestions: facts.suggestions.map(suggestionView),
  };
}

/** All time is on show too, and has every mark that any part of it has. */
const marksOf = ({ periods, report }: Overview): Spend =>
  periods.find(({ name }) => name === "all")?.spend ?? totalOf(report);

const otherFigure = (spend: Spend, measure: Measure): string =>
  measure === "tokens" ? `${MEASURES.tokens.write(spend)} tokens` : listPrice(spend);

const moreText = (left: number, by: Grouping): string =>
  left ? `Show more (${plural(left, by, by === "branch" ? "branches" : undefined)} left)` : "Show more";

const whyEmpty = (days: Period): string =>
  isBackwards(days)
    ? "The first day is later than the last."
    : "Nothing was used in this period. Choose another above.";

const openedLabels = ({ opened }: HistoryQuestion, nameOf: GroupNamer): string[] =>
  opened.map(({ keys }) => dotted(Object.entries(keys).map(([by, key]) => nameOf(by as Grouping, key).label)));

const periodText = ({ period }: SettledQuestion): string =>
  typeof period === "string" ? periodLabel(period) : daysText(period);

const historyTitle = (question: SettledQuestion, nameOf: GroupNamer): string =>
  `${[periodText(question), ...openedLabels(question, nameOf)].join(", ")}, by ${groupingsOf(question).join(" and ")}`;

const trailOf = (question: SettledQuestion, nameOf: GroupNamer): Option[] =>
  [periodText(question), ...openedLabels(question, nameOf)].map((label, depth) => ({
    label,
    isChosen: depth === question.opened.length,
    asks: backTo(question, depth),
  }));

function rowsOf({ question, lines, trend }: Overview, nameOf: GroupNamer, hasChart: boolean): HistoryRow[] {
  const { measure } = question;
  const { write, other } = MEASURES[measure];
  const groupings = groupingsOf(question);
  const largest = lines.reduce((most, line) => Math.max(most, amountOf(line, measure)), 0);
  const isInSession = keysOpened(question).session !== undefined;
  return lines.map((line) => {
    const { keys } = line;
    const [grouping, key] = [groupings[keys.length - 1] as Grouping, keys.at(-1) as string];
    const series = grouping === trend.split ? trend.series.findIndex(({ of }) => "key" in of && of.key === key) : -1;
    const opened = Object.fromEntries(keys.map((each, place) => [groupings[place], each]));
    return {
      ...nameOf(grouping, key, { ...keysOpened(question), ...opened }),
      keys,
      isPart: keys.length > 1,
      series: hasChart && series >= 0 ? series : null,
      figures: [write(line), MEASURES[other].write(line)],
      percent: largest && (100 * amountOf(line, measure)) / largest,
      counts: countsOf(line),
      opens: isInSession ? null : opening(question, opened),
    };
  });
}

function countsOf({ usage }: UsageRow): string {
  const { input, cacheWrite, output, cacheRead } = usage;
  return Object.entries({ input, "cache writes": cacheWrite, output, "cache reads": cacheRead })
    .map(([name, tokens]) => `${counted(tokens, usage, exact)} ${name}`)
    .join(", ");
}
