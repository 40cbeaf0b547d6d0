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
  check: "verifier" | "reviewer" | "main-agent";
  redactedBrief?: string;
  reasons: AdviceReason[];
}

export type Dimension = "uncertainty" | "errorCost" | "contextComplexity" | "verifiable" | "sideEffects";

type TierReason = { code: "critical-review" | "judgement" } | { code: "dimensions"; high: Dimension[] };

export interface ChoiceReason {
  code: "choice";
  basis:
    | "inherited"
    | "no-stated-tier"
    | "main-model"
    | "other-model"
    | "all-too-weak"
    | "strongest"
    | "weakest-enough";
  /** The model may be too weak for the task. */
  fallsShort: boolean;
}

/** The tier, class and models that a reason is about are those of its advice. */
export type AdviceReason =
  | TierReason
  | ChoiceReason
  | { code: "data"; detected: Detection["kind"][] }
  | { code: "restricted" | "possible-secret" | "none-cleared" | "none-offered" | "none-can-edit" }
  | { code: "probe-first" | "cascade" | "keep-review" };

export interface Environment {
  host: NonNullable<RouteRequest["host"]>;
  candidates: Candidate[];
  /** Models that have answered in this session, and were not last seen failing. */
  working: string[];
  /** Those of them that have answered as subagents. */
  delegated: string[];
  /** The presets that have no edit tool. */
  readOnly: string[];
}

export function advise(subtask: Subtask, detections: Detection[], environment: Environment): Advice {
  const { host, candidates } = environment;
  const sure = detections.filter(isStrong);
  const sensitivity = classOf(sure, subtask.sensitivity ?? "INTERNAL") ?? "INTERNAL";
  const { tier, reason } = tierOf(subtask.task);
  const mayEdit = subtask.task?.sideEffects !== false;
  const isAble = ({ preset }: Candidate): boolean => !(mayEdit && preset && environment.readOnly.includes(preset));
  const mode = host.mode ?? (candidates.some(isAble) || host.candidates?.length ? "EXPLICIT" : "INHERIT_ONLY");
  const reasons: AdviceReason[] = [{ code: "data", detected: unique(sure.map(({ kind }) => kind)) }, reason];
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
    reasons.push({ code: sensitivity === "RESTRICTED" ? "restricted" : "possible-secret" });
    return { ...base, action: "redact-first", redactedBrief, reasons };
  }

  const isWorking = ({ id }: Candidate): boolean => environment.working.some((model) => isSameModel(id, model));
  const offered = offeredIn(mode, environment);
  const able = offered.filter(isAble);
  const allowed = able.filter((candidate) => isCleared(candidate, sensitivity));
  const chosen = choose(allowed, tier, (candidate) =>
    isWorking(candidate) ? 1 + (candidate.tier ? 0 : suitability(candidate, tier, environment)) : 0,
  );
  if (!chosen) {
    reasons.push({ code: able.length ? "none-cleared" : offered.length ? "none-can-edit" : "none-offered" });
    return { ...base, action: "escalate", reasons };
  }

  const choice = judgeChoice(chosen, mode, tier, isWorking(chosen) ? host.default : undefined);
  const hasChoice = mode !== "INHERIT_ONLY";
  const lower = allowed.filter(
    (candidate) => candidate.tier && strength(candidate.tier) === strength(tier) - 1 && candidate.id !== chosen.id,
  );
  const cascades = hasChoice && !choice.fallsShort && mayCascade(subtask, tier);
  const first = cascades ? (lower.find(isWorking) ?? lower[0]) : undefined;
  const probeFirst = hasChoice && !isWorking(chosen);
  reasons.push(choice);
  if (probeFirst) reasons.push({ code: "probe-first" });
  if (first) reasons.push({ code: "cascade" });
  if (tier === "critical") reasons.push({ code: "keep-review" });
  return {
    ...base,
    action: "dispatch",
    model: chosen.id || null,
    preset: chosen.preset,
    effort: chosen.effort,
    probeFirst,
    // biome-ignore lint/suspicious/noThenProperty: the record's documented field, which holds a model id.
    cascade: first ? { first: first.id, then: chosen.id } : null,
    check: choice.fallsShort ? "main-agent" : base.check,
    reasons,
  };
}

function tierOf(task: Subtask["task"] = {}): { tier: Tier; reason: TierReason } {
  if (task.criticalReview) return { tier: "critical", reason: { code: "critical-review" } };
  if (task.judgement) return { tier: "deep", reason: { code: "judgement" } };
  // A dimension that is left out counts as high.
  const levels = ["uncertainty", "errorCost", "contextComplexity"] as const;
  const high: Dimension[] = levels.filter((dimension) => (task[dimension] ?? "high") === "high");
  if (task.verifiable !== true) high.push("verifiable");
  if (task.sideEffects !== false) high.push("sideEffects");
  return { tier: TIERS[Math.min(high.length, strength("deep"))] as Tier, reason: { code: "dimensions", high } };
}

function offeredIn(mode: Mode, { host, candidates }: Environment): Candidate[] {
  if (mode === "INHERIT_ONLY")
    return [{ id: host.default ?? "", ...candidates.find(({ id }) => id === host.default), preset: undefined }];
  const presets = candidates.filter(({ preset }) => preset);
  return mode === "PRESET" && presets.length ? presets : candidates;
}

const MOST_SUITABLE = 2;

const isSmall = (model: string): boolean => /haiku|-(mini|nano|flash|lite|spark)\b/i.test(model);

/**
 * Stands in for a tier that nobody stated. The user chose the main conversation's model for the work as a whole, so
 * only a light task goes to another, and best to one that has run a subtask already.
 */
function suitability({ id }: Candidate, tier: Tier, { host, delegated }: Environment): number {
  const isMain = isSameModel(id, host.default ?? "");
  // Where the main model is itself a small one, the others are the stronger.
  const isUpsideDown = isSmall(host.default ?? "") && !isSmall(id);
  if (tier !== "light") return isUpsideDown ? MOST_SUITABLE : isMain ? 1 : 0;
  if (isUpsideDown) return 0;
  if (isMain) return isSmall(id) ? MOST_SUITABLE : 0;
  return delegated.some((model) => isSameModel(id, model)) ? MOST_SUITABLE : 1;
}

/** The weakest that is strong enough, or else the strongest. One with no stated tier comes last. */
function choose(allowed: Candidate[], tier: Tier, preference: (candidate: Candidate) => number): Candidate | undefined {
  return maxBy(allowed, (candidate) => {
    const level = candidate.tier ? strength(candidate.tier) : -1;
    const fit = tier !== "critical" && level >= strength(tier) ? 2 * TIERS.length - level : level;
    return (MOST_SUITABLE + 2) * fit + preference(candidate);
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
  if (tier === "critical" || task?.errorCost === "high") return "main-agent";
  return task?.verifiable && !task.judgement ? "verifier" : "reviewer";
}

/** `main` is given only for a choice that has been seen working beside it. */
function judgeChoice({ id, tier: stated }: Candidate, mode: Mode, tier: Tier, main?: string | null): ChoiceReason {
  const isBelow = stated !== undefined && strength(stated) < strength(tier);
  if (mode === "INHERIT_ONLY") return { code: "choice", basis: "inherited", fallsShort: isBelow };
  if (!stated) {
    const isLight = tier === "light";
    const isSuited = main && isSameModel(id, main) !== isLight;
    const basis = isSuited ? (isLight ? "other-model" : "main-model") : "no-stated-tier";
    return { code: "choice", basis, fallsShort: !isLight };
  }
  if (isBelow) return { code: "choice", basis: "all-too-weak", fallsShort: true };
  return { code: "choice", basis: tier === "critical" ? "strongest" : "weakest-enough", fallsShort: false };
}
