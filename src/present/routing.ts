import type { Advice } from "../core/routing/advice";
import type { RouteAnswer } from "../core/routing/advisor";
import { capitalise, usage } from "./format";
import type { Section } from "./sections";

export function adviceHeadline({ action, model, preset, tier, sensitivity }: Advice): string {
  if (action === "redact-first")
    return `Redact first: this brief ${sensitivity === "RESTRICTED" ? "may go to no model" : "may hold a secret"}`;
  if (action === "escalate") return "Escalate: no available model may take this";
  return `Dispatch to ${model ?? "the host’s default model"}${preset ? ` as ${preset}` : ""}, as a ${tier} task`;
}

function adviceSection(advice: Advice, prefix = ""): Section {
  const lines = [
    ...advice.reasons.map((text) => ({ label: "Why", text })),
    ...(advice.action === "dispatch" ? [{ label: "Check", text: capitalise(advice.check) }] : []),
    ...(advice.redactedBrief ? [{ label: "Brief", text: advice.redactedBrief }] : []),
  ];
  return { title: prefix + adviceHeadline(advice), lines };
}

export const answerSections = (answer: RouteAnswer): Section[] => [
  adviceSection(answer),
  ...(answer.parts ?? []).map((part, index) => adviceSection(part, `Part ${index + 1}. `)),
  { title: "Splitting", lines: answer.split ? [{ label: "", text: answer.split.reason }] : [] },
  {
    title: "Used in this session",
    lines: answer.sessionUsage.map((each) => ({ label: each.model, text: usage(each.usage) })),
  },
];
