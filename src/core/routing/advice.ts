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
  basis: "inherited" | "no-stated-tier" | "all-too-weak" | "strongest" | "weakest-enough";
  /** The model may be too weak for the task. */
  fallsShort: boolean;
}

/** The tier, class and models that a reason is about are those of its advice. */
export type AdviceReason =
  | TierReason
  | ChoiceReason
  | { code: "data"; detected: Detection["kind"][] }
  | { code: "restricted" | "possible-secret" | "none-cleared" | "none-offered" }
  | { code: "probe-first" | "cascade" | "keep-review" };

export interface Environment {
  host: NonNullable<RouteRequest["host"]>;
  candidates: Candidate[];
  /** Models that have answered in this session, and were not last seen failing. */
  working: string[];
}

export function advise(subtask: Subtask, detections: Detection[], environment: Environment): Advice {
  const { host, candidates } = environment;
  const sure = detections.filter(isStrong);
  const sensitivity = classOf(sure, subtask.sensitivity ?? "INTERNAL") ?? "INTERNAL";
  const { tier, reason } = tierOf(subtask.task);
  const mode = host.mode ?? (candidates.length ? "EXPLICIT" : "INHERIT_ONLY");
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
  const allowed = offered.filter((candidate) => isCleared(candidate, sensitivity));
  const chosen = choose(allowed, tier, isWorking);
  if (!chosen) {
    reasons.push({ code: offered.length ? "none-cleared" : "none-offered" });
    return { ...base, action: "escalate", reasons };
  }

  const choice = judgeChoice(chosen, mode, tier);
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
  if (mode === "INHERIT_ONLY") return [candidates.find(({ id }) => id === host.default) ?? { id: host.default ?? "" }];
  const presets = candidates.filter(({ preset }) => preset);
  return mode === "PRESET" && presets.length ? presets : candidates;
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
  if (tier === "critical" || task?.errorCost === "high") return "main-agent";
  return task?.verifiable && !task.judgement ? "verifier" : "reviewer";
}

function judgeChoice({ tier: stated }: Candidate, mode: Mode, tier: Tier): ChoiceReason {
  const isBelow = stated !== undefined && strength(stated) < strength(tier);
  if (mode === "INHERIT_ONLY") return { code: "choice", basis: "inherited", fallsShort: isBelow };
  if (!stated) return { code: "choice", basis: "no-stated-tier", fallsShort: tier !== "light" };
  if (isBelow) return { code: "choice", basis: "all-too-weak", fallsShort: true };
  return { code: "choice", basis: tier === "critical" ? "strongest" : "weakest-enough", fallsShort: false };
}
