// Routing advice in words, which is also its JSON.

import type { Advice, AdviceReason, ChoiceReason, Dimension } from "../core/routing/advice";
import type { RouteAnswer, SplitAdvice } from "../core/routing/advisor";
import { listed } from "../core/text";
import { capitalise, range, usage } from "./format";
import type { Section } from "./sections";

interface AdviceView extends Omit<Advice, "check" | "reasons"> {
  check: string;
  reasons: string[];
}

export interface RouteAnswerView extends AdviceView, Pick<RouteAnswer, "sessionUsage"> {
  parts?: (AdviceView & { role: string | null })[];
  split?: Omit<SplitAdvice, "reason"> & { reason: string };
}

const CHECKS: Record<Advice["check"], string> = {
  verifier: "deterministic verifier",
  reviewer: "independent reviewer",
  "main-agent": "main agent or a person",
};

const DIMENSIONS: Record<Dimension, string> = {
  uncertainty: "uncertainty",
  errorCost: "the cost of an error",
  contextComplexity: "the context’s complexity",
  verifiable: "the difficulty of checking",
  sideEffects: "side effects",
};

const STATE_TIERS = "State tiers in the routing.models setting.";
const NO_FALLBACK = "Ask the user, redact the data or split the task; do not fall back.";

export function routeAnswerView(answer: RouteAnswer): RouteAnswerView {
  const { parts, split } = answer;
  return {
    ...answer,
    ...adviceWords(answer),
    parts: parts?.map((part) => ({ ...part, ...adviceWords(part) })),
    split: split && { ...split, reason: splitSentence(split) },
  };
}

const adviceWords = (advice: Advice): Pick<AdviceView, "check" | "reasons"> => ({
  check: CHECKS[advice.check],
  reasons: advice.reasons.map((reason) => adviceSentence(reason, advice)),
});

function adviceSentence(reason: AdviceReason, advice: Advice): string {
  const { sensitivity, tier, model, cascade } = advice;
  switch (reason.code) {
    case "data":
      return `The data is ${sensitivity}${reason.detected.length ? `; the brief holds: ${listed(reason.detected)}` : ""}.`;
    case "critical-review":
      return "It is a critical review.";
    case "judgement":
      return "It needs judgement, so it is deep.";
    case "dimensions":
      return reason.high.length
        ? `High or unstated: ${listed(reason.high.map((dimension) => DIMENSIONS[dimension]))}. That makes it ${tier}.`
        : "No dimension is high, so it is light.";
    case "restricted":
      return "Restricted data goes to no model. Take it out, then route the task again.";
    case "possible-secret":
      return "The brief may hold a secret, though the evidence is weak. Route the redacted brief, or reword that place.";
    case "none-cleared":
      return `No available model is known to be cleared for ${sensitivity} data. ${NO_FALLBACK}`;
    case "none-offered":
      return `The environment offers no model. ${NO_FALLBACK}`;
    case "none-can-edit":
      return "The task may change files, and no agent definition on offer has an edit tool. Ask the user, or state that it has no side effects.";
    case "choice":
      return choiceSentence(reason, advice) + (reason.fallsShort ? " The main agent must review the result." : "");
    case "probe-first":
      return `Probe first: ${model} is listed, but has not been seen working in this session.`;
    case "cascade":
      return `Cascade: try ${cascade?.first} first. If the check fails, run ${model} once, then stop with the evidence.`;
    case "keep-review":
      return "Keep an independent review, by a model no weaker than the author.";
  }
}

function choiceSentence({ basis }: ChoiceReason, { model, tier }: Advice): string {
  return {
    inherited: `The host offers no choice, so its default${model ? `, ${model},` : ""} runs it.`,
    "no-stated-tier": `No allowed model has a stated tier, so ${model} is taken. ${STATE_TIERS}`,
    "main-model": `No allowed model has a stated tier, so a ${tier} task stays with the main conversation’s, ${model}. ${STATE_TIERS}`,
    "other-model": `No allowed model has a stated tier, so a light task goes to ${model}, which has also answered in this session. ${STATE_TIERS}`,
    "all-too-weak": `Every allowed model is below ${tier}, and ${model} is the strongest.`,
    strongest: `${model} is the strongest allowed model.`,
    "weakest-enough": `${model} is the weakest allowed model that is at least ${tier}.`,
  }[basis];
}

function splitSentence({ reason, sharedContext, saved }: SplitAdvice): string {
  const figures = `the copied context is ${range(sharedContext)} tokens and the lighter parts take ${range(saved)} off the strongest model`;
  if (reason === "saves-more")
    return `Split it: ${figures}. Pass references such as paths and line numbers, not copies.`;
  const obstacle = reason === "copies-more" ? figures : "a part cannot be dispatched";
  return `Do not split it as it stands: ${obstacle}. Passing references instead of copies may change that.`;
}

export function adviceHeadline({ action, model, preset, tier, sensitivity }: AdviceView): string {
  if (action === "redact-first")
    return `Redact first: this brief ${sensitivity === "RESTRICTED" ? "may go to no model" : "may hold a secret"}`;
  if (action === "escalate") return "Escalate: no available model may take this";
  return `Dispatch to ${model ?? "the host’s default model"}${preset ? ` as ${preset}` : ""}, as a ${tier} task`;
}

function adviceSection(advice: AdviceView, prefix = ""): Section {
  const lines = [
    ...advice.reasons.map((text) => ({ label: "Why", text })),
    ...(advice.action === "dispatch" ? [{ label: "Check", text: capitalise(advice.check) }] : []),
    ...(advice.redactedBrief ? [{ label: "Brief", text: advice.redactedBrief }] : []),
  ];
  return { title: prefix + adviceHeadline(advice), lines };
}

export const answerSections = (answer: RouteAnswerView): Section[] => [
  adviceSection(answer),
  ...(answer.parts ?? []).map((part, index) => adviceSection(part, `Part ${index + 1}. `)),
  { title: "Splitting", lines: answer.split ? [{ label: "", text: answer.split.reason }] : [] },
  {
    title: "Used in this session",
    lines: answer.sessionUsage.map((each) => ({ label: each.model, text: usage(each.usage) })),
  },
];
