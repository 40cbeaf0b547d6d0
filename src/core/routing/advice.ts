// Advice before a dispatch. It knows no ranking of models and never looks at a price.
import { maxBy, unique } from "../collections";
import {
  type Candidate,
  isCleared,
  isSameModel,
  type Mode,
  type Sensitivity,
  strength,
  TIERS,
  type Tier,
} from "../dispatch/vocabulary";
import { type Detection, isSecret, isStrong } from "../privacy/detection";
import { redact } from "../privacy/redact";
import { listed } from "../text";
import type { RouteRequest, Subtask } from "./request";
import { classOf } from "./sensitivity";

export interface Advice {
  record: "ROUTE_DECISION";
  action: "dispatch" | "redact-first" | "escalate";
  tier: Tier;
  sensitivity: Sensitivity;
  mode: Mode;
  model: string | null;
  preset?: string;
  effort?: string;
  /** The model is listed but has not been seen answering, or was last seen failing. */
  probeFirst: boolean;
  cascade: { first: string; then: string } | null;
  check: "deterministic verifier" | "independent reviewer" | "main agent or a person";
  redactedBrief?: string;
  reasons: string[];
}

export interface Environment {
  host: NonNullable<RouteRequest["host"]>;
  candidates: Candidate[];
  /** Models that have answered in this session, and were not last seen failing. */
  working: string[];
}

export function advise(subtask: Subtask, detections: Detection[], { host, candidates, working }: Environment): Advice {
  const sure = detections.filter(isStrong);
  const sensitivity = classOf(sure, subtask.sensitivity ?? "INTERNAL") ?? "INTERNAL";
  const found = listed(unique(sure.map(({ kind }) => kind)));
  const { tier, reason } = tierOf(subtask.task);
  const mode = host.mode ?? (candidates.length ? "EXPLICIT" : "INHERIT_ONLY");
  const reasons = [`The data is ${sensitivity}${found ? `; the brief holds: ${found}` : ""}.`, reason];
  const base = {
    record: "ROUTE_DECISION",
    tier,
    sensitivity,
    mode,
    model: null,
    probeFirst: false,
    cascade: null,
    check: checkFor(subtask.task, tier),
  } as const;

  // Where only the declaration says so, nothing is known about which words are restricted.
  const redactedBrief = detections.some(isSecret) ? redact(subtask.brief ?? "", detections) : undefined;
  if (sensitivity === "RESTRICTED" || redactedBrief) {
    const next =
      sensitivity === "RESTRICTED"
        ? "Restricted data goes to no model. Take it out, then route the task again."
        : "The brief may hold a secret, though the evidence is weak. Route the redacted brief, or reword that place.";
    return { ...base, action: "redact-first", redactedBrief, reasons: [...reasons, next] };
  }
  const isWorking = ({ id }: Candidate): boolean => working.some((model) => isSameModel(id, model));
  const offered =
    mode === "INHERIT_ONLY"
      ? [candidates.find(({ id }) => id === host.default) ?? { id: host.default ?? "" }]
      : candidates.filter(({ preset }) => mode !== "PRESET" || preset || !candidates.some((each) => each.preset));
  const allowed = offered.filter((candidate) => isCleared(candidate, sensitivity));
  const chosen = choose(allowed, tier, isWorking);
  if (!chosen) {
    const why = offered.length
      ? `No available model is known to be cleared for ${sensitivity} data.`
      : "The environment offers no model.";
    return {
      ...base,
      action: "escalate",
      reasons: [...reasons, `${why} Ask the user, redact the data or split the task; do not fall back.`],
    };
  }

  const needed = tier === "critical" ? "deep" : tier;
  const fallsShort = chosen.tier
    ? strength(chosen.tier) < strength(tier)
    : mode !== "INHERIT_ONLY" && needed !== "light";
  const lower = allowed.filter(
    (candidate) => candidate.tier && strength(candidate.tier) === strength(tier) - 1 && candidate.id !== chosen.id,
  );
  const first =
    !fallsShort && mode !== "INHERIT_ONLY" && mayCascade(subtask, tier)
      ? (lower.find(isWorking) ?? lower[0])
      : undefined;
  const probeFirst = mode !== "INHERIT_ONLY" && !isWorking(chosen);
  const remarks = [
    describeChoice(chosen, mode, tier, fallsShort),
    probeFirst && `Probe first: ${chosen.id} is listed, but has not been seen working in this session.`,
    first && `Cascade: try ${first.id} first. If the check fails, run ${chosen.id} once, then stop with the evidence.`,
    tier === "critical" && "Keep an independent review, by a model no weaker than the author.",
  ];
  return {
    ...base,
    action: "dispatch",
    model: chosen.id || null,
    preset: chosen.preset,
    effort: chosen.effort,
    probeFirst,
    // biome-ignore lint/suspicious/noThenProperty: the record's documented field, which holds a model id.
    cascade: first ? { first: first.id, then: chosen.id } : null,
    check: fallsShort ? "main agent or a person" : base.check,
    reasons: [...reasons, ...remarks.filter((remark) => typeof remark === "string")],
  };
}

function tierOf(task: Subtask["task"] = {}): { tier: Tier; reason: string } {
  const isHigh = (level = "high"): boolean => level === "high";
  const high = [
    isHigh(task.uncertainty) && "uncertainty",
    isHigh(task.errorCost) && "the cost of an error",
    isHigh(task.contextComplexity) && "the context’s complexity",
    task.verifiable !== true && "the difficulty of checking",
    task.sideEffects !== false && "side effects",
  ].filter((name) => name !== false);
  if (task.criticalReview) return { tier: "critical", reason: "It is a critical review." };
  if (task.judgement) return { tier: "deep", reason: "It needs judgement, so it is deep." };
  const tier = TIERS[Math.min(high.length, 2)] as Tier;
  return {
    tier,
    reason: high.length
      ? `High or unstated: ${listed(high)}. That makes it ${tier}.`
      : "No dimension is high, so it is light.",
  };
}

/** The weakest that is strong enough, or else the strongest. One with no stated tier comes last. */
function choose(allowed: Candidate[], tier: Tier, isWorking: (candidate: Candidate) => boolean): Candidate | undefined {
  return maxBy(allowed, (candidate) => {
    const level = candidate.tier ? strength(candidate.tier) : -1;
    const fit = tier !== "critical" && level >= strength(tier) ? 2 * TIERS.length - level : level;
    return 2 * fit + Number(isWorking(candidate));
  });
}

const mayCascade = ({ task, cascade }: Subtask, tier: Tier): boolean =>
  tier !== "critical" &&
  task?.verifiable === true &&
  cascade?.isolated === true &&
  cascade.reversible === true &&
  cascade.externalEffects === false &&
  cascade.paidTools === false;

function checkFor(task: Subtask["task"], tier: Tier): Advice["check"] {
  if (tier === "critical" || task?.errorCost === "high") return "main agent or a person";
  return task?.verifiable && !task.judgement ? "deterministic verifier" : "independent reviewer";
}

function describeChoice({ id, tier: own }: Candidate, mode: Mode, tier: Tier, fallsShort: boolean): string {
  const review = fallsShort ? " The main agent must review the result." : "";
  if (mode === "INHERIT_ONLY")
    return `The host offers no choice, so its default${id ? `, ${id},` : ""} runs it.${review}`;
  if (!own)
    return `No allowed model has a stated tier, so ${id} is taken. State tiers in the routing.models setting.${review}`;
  if (fallsShort) return `Every allowed model is below ${tier}, and ${id} is the strongest.${review}`;
  return tier === "critical"
    ? `${id} is the strongest allowed model.`
    : `${id} is the weakest allowed model that is at least ${tier}.`;
}
