import type { Capacity } from "../core/context/capacity";
import type { Context } from "../core/context/context";
import type { Forecast, MoveOption } from "../core/context/forecast";
import type { Range } from "../core/estimate/range";
import { fileName, listed, plural } from "../core/text";
import type { Check } from "../core/verdict/check";
import { CONTEXT_STATUSES, contextAmount, contextPercent, promptsLeft, WINDOW_SOURCES } from "./context";
import { ago, capitalise, dotted, range, short } from "./format";
import { limitLabel, limitLine, useDetail } from "./limits";
import type { OptionalLine, Section } from "./sections";
import { section } from "./sections";
import { signalLabel } from "./signals";
import { adviceOf, notesOn } from "./verdict";
import { FITS, taskCount } from "./waves";

const BASES: Record<Context["basis"], string> = {
  reported: "reported by the agent",
  estimated: "estimated from the transcript, until the agent reports a figure",
  signals: "added up from signals, since the agent reports no figure",
};

/** An exact figure is a range of no width, and is shown without `≈`. */
const amount = (tokens: Range): string => (tokens.low === tokens.high ? short(tokens.mid) : range(tokens));

export function whySections(check: Check): Section[] {
  const { context, forecast, capacity } = check;
  return [
    budgetSection(check),
    section("Context", context ? contextLines(context, notesOn(check)) : [["Status", "unknown: there is no session"]]),
    section("Capacity", [
      ...(forecast && context ? forecastLines(forecast, context) : []),
      ...capacityLines(capacity),
      ["Advice", adviceOf(check)],
    ]),
    ...(forecast ? [optionsSection(forecast)] : []),
  ];
}

function budgetSection({ budget, now }: Check): Section {
  const { used } = budget;
  return section("API budget", [
    ...budget.limits.map((limit): OptionalLine => [limitLabel(limit), limitLine(limit, now).text]),
    ["Used", used && `${useDetail(used)} (counted ${ago(used.asOf, now)})`],
    [
      "Status",
      budget.status === "unknown"
        ? "unknown: no current tracker file, subscription limit or limit of your own"
        : budget.status,
    ],
  ]);
}

function contextLines(context: Context, notes: string[]): OptionalLine[] {
  const { compactsAt, room, offset, signals, basis } = context;
  const shares = signals.map((signal) =>
    basis === "signals" ? `${signalLabel(signal)} (${signal.low}–${signal.high}% of 200K)` : signalLabel(signal),
  );
  const isFresh = signals.every(({ kind }) => kind === "fresh");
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
    ["Window", `${short(context.window)}, ${WINDOW_SOURCES[context.windowSource]}`],
    ["Signals", isFresh && basis !== "signals" ? "none" : listed(shares)],
    ["Status", CONTEXT_STATUSES[context.status]],
    ...notes.map((note): OptionalLine => ["Note", note]),
  ];
}

function forecastLines({ perPrompt, promptsSeen, promptsLeft: left }: Forecast, context: Context): OptionalLine[] {
  const basis = promptsSeen ? `${plural(promptsSeen, "prompt")} here and on earlier sessions` : "earlier sessions";
  return [
    [
      "Forecast",
      `${capitalise(promptsLeft(left))}: ${short(context.room)} is free and a prompt adds ${range(perPrompt)}, judging by ${basis}`,
    ],
  ];
}

function capacityLines(capacity: Capacity | null): OptionalLine[] {
  if (!capacity) return [["Tasks", "none known"]];
  const { tasks, origin, path, waves, need, stepsSeen, fits } = capacity;
  const basis = stepsSeen ? `judging by ${plural(stepsSeen, "finished step")}` : "by a rule of thumb of 10–20K a wave";
  return [
    [
      "Tasks",
      `${taskCount(tasks, origin)} left${path ? ` in ${fileName(path)}` : ""}${waves.length ? `, in ${plural(waves.length, "wave")}` : ""}`,
    ],
    ["Need", tasks > 0 && `${range(need)}, ${basis}${fits ? `: that fits ${FITS[fits]}` : ""}`],
  ];
}

export function optionWords({ move }: MoveOption, isCold: boolean): { name: string; oneOffCause: string } {
  const words = {
    continue: { name: "Go on", oneOffCause: isCold ? "the cache has expired, so everything is read again" : "nothing" },
    compact: {
      name: "Compact",
      oneOffCause: isCold ? "everything is read again to write the summary" : "the summary is written, then read",
    },
    restart: { name: "Restart", oneOffCause: "the fixed prompt and the handoff" },
  };
  return words[move];
}

function optionsSection({ options, isCold }: Forecast): Section {
  return section(
    "Go on, compact or restart",
    options.map((option) => {
      const { carried, room, oneOff } = option;
      const { name, oneOffCause } = optionWords(option, isCold);
      const cost = oneOff && `costs ${amount(oneOff)} once: ${oneOffCause}`;
      return [name, dotted([`carries ${amount(carried)}`, `leaves ${amount(room)}`, cost])];
    }),
  );
}
