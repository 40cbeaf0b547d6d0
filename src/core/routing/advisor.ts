// A whole request: its candidates, its advice, and whether to split it.

import { groupBy, sum } from "../collections";
import { type Candidate, isSameModel, type Preset } from "../dispatch/vocabulary";
import { estimateTokens } from "../estimate/estimate";
import { type Range, rangeAround } from "../estimate/range";
import { redact } from "../privacy/redact";
import { scannerFor } from "../privacy/scan";
import { modelOf, type Session, usageByModel } from "../session/session";
import { spendIn } from "../session/spend";
import type { Usage } from "../tokens";
import { type Advice, advise, type Environment } from "./advice";
import type { RouteRequest, Subtask } from "./request";

export interface RouteAnswer extends Advice {
  parts?: (Advice & { role: string | null })[];
  split?: SplitAdvice;
  /** A guide only. It is not kept for later sessions. */
  sessionUsage: { model: string; usage: Usage }[];
}

export interface SplitAdvice {
  advised: boolean;
  sharedContext: Range;
  saved: Range;
  reason: "saves-more" | "copies-more" | "part-not-dispatched";
}

interface Exposed {
  policy: Candidate[];
  presets: Preset[];
  /** Ids that the editor lists. */
  listed: string[];
  session?: Session;
}

/** A caller's list is what its host can run, so the other sources only stand in where it gives none. */
function candidatesOf({ host }: RouteRequest, { policy, presets, listed }: Exposed, answered: string[]): Candidate[] {
  const bound = presets.flatMap(({ name, model, effort }) => (model ? [{ id: model, preset: name, effort }] : []));
  // One model alone is no sign that the host offers a choice.
  const hasChoice = answered.length > 1 || bound.length > 0 || listed.length > 0;
  const own: Candidate[] = policy.length || !hasChoice ? policy : answered.map((id) => ({ id }));
  const offered: Candidate[] = host?.candidates ?? [...own, ...bound, ...listed.map((id) => ({ id }))];
  const inheritedDefault =
    host?.mode === "INHERIT_ONLY" && host.default && !offered.some(({ id }) => id === host.default)
      ? [{ id: host.default }]
      : [];
  return [...offered, ...inheritedDefault].map((candidate: Candidate) => {
    const stated = policy.find(({ id }) => isSameModel(id, candidate.id));
    // The user's clearance outranks the caller's, or an agent could clear a model for itself.
    return { ...candidate, tier: candidate.tier ?? stated?.tier, clearance: stated?.clearance ?? candidate.clearance };
  });
}

const subagentModels = ({ vitals, subagentSpend }: Session): string[] =>
  [vitals.spend, ...subagentSpend].flatMap(spendIn).flatMap(({ thread, model }) => (thread ? model : []));

export async function answerRequest(request: RouteRequest, exposed: Exposed): Promise<RouteAnswer> {
  const { session } = exposed;
  const sessionUsage = session ? usageByModel(session) : [];
  const hasFailed = (model: string): boolean =>
    session?.vitals.failedModels.some((asked) => isSameModel(asked, model)) ?? false;
  const working = sessionUsage.map(({ model }) => model).filter((model) => model && !hasFailed(model));
  // Of two definitions with one name, the host runs the first.
  const presets = [...groupBy(exposed.presets, ({ name }) => name).values()].flatMap(([first]) => first ?? []);
  const environment: Environment = {
    host: { default: session && modelOf(session), ...request.host },
    candidates: candidatesOf(request, { ...exposed, presets }, working),
    working,
    delegated: session ? subagentModels(session) : [],
    readOnly: presets.filter(({ readOnly }) => readOnly).map(({ name }) => name),
  };
  const scan = await scannerFor([request, ...(request.parts ?? [])].map(({ brief = "" }) => brief));
  const route = (subtask: Subtask): Advice => advise(subtask, scan(subtask.brief ?? ""), environment);
  const whole = route(request);
  if (!request.parts?.length) return { ...whole, sessionUsage };

  const parts = request.parts.map((part) => ({
    ...route({ ...part, sensitivity: part.sensitivity ?? whole.sensitivity }),
    role: part.role === undefined ? null : redact(part.role, scan(part.role)),
  }));
  return { ...whole, parts, split: judgeSplit(request, parts), sessionUsage };
}

/** A split saves what the lighter parts keep from the strongest model, and costs a copy of what all parts need. */
function judgeSplit({ brief = "", parts = [], sharedContextTokens }: RouteRequest, advice: Advice[]): SplitAdvice {
  const size = (text = ""): number => estimateTokens(text, "unknown");
  const copied = (sharedContextTokens ?? size(brief)) * Math.max(1, parts.length - 1);
  const judging =
    advice.find(({ tier }) => tier === "critical") ?? advice.find(({ tier }) => tier === "deep") ?? advice.at(-1);
  const saved = sum(parts.entries(), ([index, part]) =>
    advice[index]?.model === judging?.model ? 0 : (part.contextTokens ?? size(part.brief)),
  );
  const figures = { sharedContext: rangeAround(copied), saved: rangeAround(saved) };
  if (saved <= copied) return { advised: false, ...figures, reason: "copies-more" };
  const advised = advice.every(({ action }) => action === "dispatch");
  return { advised, ...figures, reason: advised ? "saves-more" : "part-not-dispatched" };
}
