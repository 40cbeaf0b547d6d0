import type { Capacity } from "../core/context/capacity";
import type { Context } from "../core/context/context";
import type { Forecast } from "../core/context/forecast";
import { isUnconfirmed } from "../core/context/window";
import { fileName, listed, plural } from "../core/text";
import type { Check } from "../core/verdict/check";
import { CONTEXT_STATUSES, contextAmount, contextPercent, promptsLeft, WINDOW_SOURCES } from "./context";
import { costSection } from "./cost";
import { ago, capitalise, range, short } from "./format";
import { limitLabel, limitLine, useDetail } from "./limits";
import { reasonText } from "./reasons";
import type { OptionalLine, Section } from "./sections";
import { section } from "./sections";
import { signalLabel } from "./signals";
import { leadingReasons, notesOn } from "./verdict";
import { FITS, taskCount } from "./waves";

const BASES: Record<Context["basis"], string> = {
  reported: "reported by the agent",
  estimated: "estimated from the transcript, until the agent reports a figure",
  signals: "added up from signals, since the agent reports no figure",
};

/** The arithmetic behind the answer. */
export function whySections(check: Check): Section[] {
  const { context, forecast, capacity, reasons } = check;
  const lead = leadingReasons(check);
  const others = reasons.filter((reason) => !lead.includes(reason));
  return [
    section(
      "Other reasons",
      others.map((reason) => ["", reasonText(reason, check)]),
    ),
    costSection(check),
    section("Context", context ? contextLines(context, notesOn(check)) : [["Status", "unknown: there is no session"]]),
    section("Capacity", [...(forecast && context ? forecastLines(forecast, context) : []), ...capacityLines(capacity)]),
    budgetSection(check),
  ].filter(({ lines }) => lines.length);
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
  const { compactsAt, room, offset, signals, basis, windowSource } = context;
  const due = context.compactedEarly ? "the size of the last compaction" : "the agent is due to compact";
  const doubt = isUnconfirmed(windowSource) ? " (the agent has not confirmed it)" : "";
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
      `${context.range ? "about " : ""}${short(room)}${compactsAt ? ` until ${due}, at ${short(compactsAt)}` : ""}`,
    ],
    ["Basis", BASES[basis]],
    ["Window", `${short(context.window)}, ${WINDOW_SOURCES[windowSource]}${doubt}`],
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
    ["Need", tasks > 0 && `${range(need)}, ${basis}${fits ? `: that probably fits ${FITS[fits]}` : ""}`],
  ];
}
