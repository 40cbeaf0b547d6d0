// The session budget report, as sections of labelled lines that each interface lays out in its own way.
import { MINUTE } from "../core/calendar";
import type { Capacity, Wave } from "../core/context/capacity";
import type { Context } from "../core/context/context";
import type { Forecast } from "../core/context/forecast";
import type { Range } from "../core/estimate/range";
import { BUDGET_MARKS } from "../core/limits/budget";
import { fileName, listed, plural } from "../core/text";
import type { Check } from "../core/verdict/check";
import { contextAmount, contextPercent, limitDetail, promptsLeft, taskCount, useDetail } from "./figures";
import { ago, capitalise, percent, range, short } from "./format";

export interface Section {
  title: string;
  lines: { label: string; text: string }[];
}

type Line = [label: string, text: string | false | null | undefined];

const section = (title: string, lines: Line[]): Section => ({
  title,
  lines: lines.flatMap(([label, text]) => (text ? [{ label, text }] : [])),
});

const BASES: Record<Context["basis"], string> = {
  reported: "reported by the agent",
  estimated: "estimated from the transcript, until the agent reports a figure",
  signals: "added up from signals, since the agent reports no figure",
};

/** An exact figure is a range of no width, and is shown without `≈`. */
const amount = (tokens: Range): string => (tokens.low === tokens.high ? short(tokens.mid) : range(tokens));

export function reportSections(check: Check, now: number): Section[] {
  const { context, forecast, capacity } = check;
  return [
    budgetSection(check, now),
    section("Context", context ? contextLines(context, check.notes) : [["Status", "unknown: there is no session"]]),
    section("Capacity", [
      ...(forecast && context ? forecastLines(forecast, context) : []),
      ...capacityLines(capacity),
      ["Advice", check.advice],
    ]),
    ...(forecast ? [optionsSection(forecast)] : []),
  ];
}

function budgetSection({ budget }: Check, now: number): Section {
  const { used } = budget;
  return section("API budget", [
    ...budget.limits.map((limit): Line => [limit.label, `${percent(limit.percent)} · ${limitDetail(limit, now)}`]),
    ["Used", used && `${useDetail(used)}${now - used.asOf > 5 * MINUTE ? ` (counted ${ago(used.asOf, now)})` : ""}`],
    [
      "Status",
      budget.status === "unknown"
        ? "unknown: no current tracker file, subscription limit or limit of your own"
        : budget.status,
    ],
  ]);
}

function contextLines(context: Context, notes: string[]): Line[] {
  const { compactsAt, room, offset, signals, basis } = context;
  const shares = signals.map(({ label, low, high }) =>
    basis === "signals" ? `${label} (${low}–${high}% of 200K)` : label,
  );
  const isFresh = signals.every(({ low }) => low === 0);
  return [
    [
      "Used",
      `${contextPercent(context)} · ${contextAmount(context)}${offset ? `, less ${short(offset)} on both sides as the agent counts it` : ""}`,
    ],
    [
      "Left",
      `${context.range ? "about " : ""}${short(room)}${compactsAt ? ` until the agent compacts, at ${short(compactsAt)}` : ""}`,
    ],
    ["Basis", BASES[basis]],
    ["Window", `${short(context.window)}, ${context.windowSource}`],
    ["Signals", isFresh && basis !== "signals" ? "none" : listed(shares)],
    ["Status", context.status],
    ...notes.map((note): Line => ["Note", note]),
  ];
}

function forecastLines({ perPrompt, promptsSeen, promptsLeft: left }: Forecast, context: Context): Line[] {
  const basis = promptsSeen ? `${plural(promptsSeen, "prompt")} here and on earlier sessions` : "earlier sessions";
  return [
    [
      "Forecast",
      `${capitalise(promptsLeft(left))}: ${short(context.room)} is free and a prompt adds ${range(perPrompt)}, judging by ${basis}`,
    ],
  ];
}

function capacityLines(capacity: Capacity | null): Line[] {
  if (!capacity) return [["Tasks", "none known"]];
  const { tasks, origin, path, waves, need, stepsSeen, fits } = capacity;
  const basis = stepsSeen ? `judging by ${plural(stepsSeen, "finished step")}` : "by a rule of thumb of 10–20K a wave";
  return [
    [
      "Tasks",
      `${taskCount(tasks, origin)} left${path ? ` in ${fileName(path)}` : ""}${waves.length ? `, in ${plural(waves.length, "wave")}` : ""}`,
    ],
    ["Need", tasks > 0 && `${range(need)}, ${basis}${fits ? `: that fits ${fits}` : ""}`],
  ];
}

function optionsSection({ options }: Forecast): Section {
  return section(
    "Go on, compact or restart",
    options.map(({ name, carried, room, oneOff, oneOffCause }) => [
      name,
      `carries ${amount(carried)} · leaves ${amount(room)}${oneOff ? ` · costs ${amount(oneOff)} once: ${oneOffCause}` : ""}`,
    ]),
  );
}

const RUNS_ALONE = "runs alone: its files are unknown";

export function wavesSection(waves: Wave[]): Section {
  return section(
    "Waves",
    waves.map(({ tasks, adds, newSession }, index) => {
      const [first] = tasks;
      const names = first?.title
        ? tasks.map(({ number, title }) => `${number}. ${title}`).join("; ")
        : plural(tasks.length, "task");
      const remarks = [
        `adds ${range(adds)}`,
        first?.title && !first.files.length && RUNS_ALONE,
        newSession && "needs a new session",
      ];
      return [`Wave ${index + 1}`, `${names} (${remarks.filter(Boolean).join("; ")})`];
    }),
  );
}

/** The figures of the status bar and the status line, showing only what is known. */
export function briefFigures({ context, budget: { daily, weekly } }: Check): string[] {
  const limit =
    weekly && weekly.percent > Math.max(daily?.percent ?? 0, BUDGET_MARKS.caution) ? weekly : (daily ?? weekly);
  return [context && `${contextPercent(context)} context`, limit && `${percent(limit.percent)} ${limit.brief}`].filter(
    (part) => part !== null,
  );
}
