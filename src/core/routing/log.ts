// The audit: one ROUTE_DECISION record for each dispatch found in a session.
import { groupBy, unique } from "../collections";
import type { Dispatch } from "../dispatch/dispatches";
import {
  type Candidate,
  isCleared,
  isSameModel,
  type Mode,
  type Preset,
  type Sensitivity,
  strength,
  type Tier,
} from "../dispatch/vocabulary";
import { type Range, rangeAround } from "../estimate/range";
import { isWorking } from "../session/activity";
import type { DetailedSession } from "../session/session";
import { allDetails, subagentsOf } from "../session/session";
import { type Thread, usageOf } from "../session/thread";
import { timedRun } from "../speed/runs";
import { type Mean, meansOf, measure } from "../speed/speed";
import { listed } from "../text";
import type { Usage } from "../tokens";
import { classOf } from "./sensitivity";

export interface Finding {
  kind: "mismatch" | "secret" | "not-cleared" | "forbidden-cascade" | "second-escalation" | "weak-model";
  text: string;
}

export interface Route {
  record: "ROUTE_DECISION";
  id: string;
  /** The dispatch that started the agent which made this one. */
  parent: string | null;
  depth: number;
  subagentId: string | null;
  task: string;
  role: string | null;
  background: boolean;
  status: "running" | "finished" | "failed";
  startedAt: number;
  durationMs: number | null;
  tier: Tier | null;
  sensitivity: Sensitivity | null;
  mode: Mode;
  selectable: boolean;
  requestedModel: string | null;
  effort: string | null;
  actualModel: string | null;
  cascade: { first: string | null; next: string | null; outcome: string | null } | null;
  verification: "verified" | "mismatch" | "unverified";
  /** Why it is not verified, where that is known. */
  cause: string | null;
  usage: Usage | null;
  resultTokens: Range | null;
  speed: Mean[];
  findings: Finding[];
}

export interface RoutingFacts {
  presets: Preset[];
  policy: Candidate[];
  now: number;
}

export function routesOf(session: DetailedSession, facts: RoutingFacts): Route[] {
  const subagents = subagentsOf(session);
  const unclaimed = new Map(subagents.map((thread) => [thread.id, thread]));
  const logs = [...allDetails(session).map(({ main }) => main), ...subagents].map(({ dispatches }) => dispatches);
  const starts = new Map<string, Start>();
  for (const { call, child, background, overriddenBy } of logs.flatMap((log) => log.starts)) {
    const known = starts.get(call);
    starts.set(call, {
      child: known?.child ?? child,
      background: known?.background || background,
      overriddenBy: known?.overriddenBy ?? overriddenBy,
    });
  }
  const ends = new Map(logs.flatMap((log) => log.ends).map((end) => [end.child, end]));
  const linked = new Set([...starts.values()].map(({ child }) => child));

  const routes: Route[] = [];
  // A stack in place of recursion, since a log can nest subagents to any depth.
  const waiting: { dispatch: Dispatch; caller: Thread; parent?: Route }[] = [];
  const enter = (caller: Thread, parent?: Route): void => {
    for (const dispatch of caller.dispatches.calls.toReversed()) waiting.push({ dispatch, caller, parent });
  };
  const unlinked = groupBy(
    subagents.filter(({ id }) => !linked.has(id)),
    ({ firstPromptHash }) => String(firstPromptHash),
  );
  enter(session.detail.main);
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const { dispatch, caller, parent } = next;
    const start = starts.get(dispatch.call) ?? {};
    const child = start.child ? unclaimed.get(start.child) : unlinked.get(String(dispatch.briefHash))?.shift();
    if (dispatch.outcome === "failed" && !child) continue;
    const end = ends.get(child?.id ?? start.child ?? "");
    const route = describe({ dispatch, start, child, end, parent }, caller, facts);
    routes.push(route);
    if (!child) continue;
    unclaimed.delete(child.id);
    enter(child, route);
  }
  return routes;
}

interface Start {
  child?: string;
  background?: boolean;
  overriddenBy?: string;
}

interface Evidence {
  dispatch: Dispatch;
  start: Start;
  child?: Thread;
  end?: { time: number; resultTokens: number };
  parent?: Route;
}

function describe(evidence: Evidence, caller: Thread, facts: RoutingFacts): Route {
  const { dispatch, start, child, end, parent } = evidence;
  const { declared } = dispatch;
  const result = end ?? (start.background ? undefined : dispatch);
  const hasReturned = end !== undefined || (!start.background && dispatch.outcome !== undefined);
  const running = !hasReturned && isWorking(child ?? caller, facts.now);
  const endedAt = running ? facts.now : child?.lastEventAt || end?.time || dispatch.endedAt;
  const route: Route = {
    record: "ROUTE_DECISION",
    id: dispatch.call,
    parent: parent?.id ?? null,
    depth: (parent?.depth ?? 0) + 1,
    subagentId: child?.id ?? start.child ?? null,
    task: dispatch.label,
    role: dispatch.role ?? null,
    background: start.background ?? false,
    status: running ? "running" : dispatch.outcome === "failed" ? "failed" : "finished",
    startedAt: dispatch.time,
    durationMs: endedAt && dispatch.time ? Math.max(0, endedAt - dispatch.time) : null,
    tier: declared?.tier ?? null,
    sensitivity: classOf(dispatch.detected, declared?.sensitivity) ?? null,
    selectable: dispatch.selectable,
    ...verify(evidence, facts.presets),
    cascade: declared?.cascade
      ? {
          first: declared.cascade.first ?? null,
          next: declared.cascade.next ?? null,
          outcome: declared.cascade.outcome ?? null,
        }
      : null,
    usage: child?.responses.length ? usageOf(child) : null,
    resultTokens: result?.resultTokens ? rangeAround(result.resultTokens) : null,
    speed: child
      ? meansOf(
          "subagents",
          measure(timedRun(child, facts.now)).filter(({ rejected }) => !rejected),
        )
      : [],
    findings: [],
  };
  return { ...route, findings: findingsOn(route, dispatch, facts.policy) };
}

type Verified = Pick<Route, "mode" | "requestedModel" | "effort" | "actualModel" | "verification" | "cause">;

function verify({ dispatch, start, child }: Evidence, presets: Preset[]): Verified {
  const preset = presets.find(({ name }) => name === dispatch.preset);
  const mode = dispatch.model ? "EXPLICIT" : preset?.model ? "PRESET" : "INHERIT_ONLY";
  const isUnreadable = mode === "INHERIT_ONLY" && dispatch.preset !== undefined && !preset;
  const answered = unique(child?.responses.filter(({ aside }) => !aside).map(({ model }) => model) ?? []).filter(
    Boolean,
  );
  const { parentModel = "", hostPicksModel } = dispatch;
  const isHostsOwnPick = hostPicksModel && !answered.every((model) => isSameModel(parentModel, model));
  const requested =
    dispatch.model ?? preset?.model ?? (isUnreadable || isHostsOwnPick ? undefined : dispatch.parentModel);
  const stranger = answered.find((model) => requested && !isSameModel(requested, model));
  const known = {
    mode,
    requestedModel: requested ?? null,
    effort: dispatch.effort ?? preset?.effort ?? null,
    actualModel: stranger ?? answered[0] ?? null,
  } as const;
  const unverified = (cause: string): Verified => ({ ...known, verification: "unverified", cause });

  if (!answered.length) return unverified("the subagent’s own log names no model");
  if (isUnreadable) return unverified(`the definition of ${dispatch.preset} cannot be read`);
  if (!requested) return unverified("the host picks the model for this kind of subagent");
  if (!stranger) return { ...known, verification: "verified", cause: null };
  const cause = start.overriddenBy ?? (answered.length > 1 ? "the model changed during the run" : null);
  if (!cause && !dispatch.model && preset && preset.changedAt > dispatch.time)
    return unverified(`the definition of ${preset.name} has changed since`);
  return { ...known, verification: "mismatch", cause };
}

function findingsOn(route: Route, { detected, declared }: Dispatch, policy: Candidate[]): Finding[] {
  const model = route.actualModel ?? route.requestedModel;
  const candidate = policy.find(({ id }) => model && isSameModel(id, model));
  const secrets = unique(detected.filter((detection) => detection.class === "secret").map(({ kind }) => kind));
  const obstacles = [
    ...(declared?.cascadeObstacles ?? []),
    ...(route.tier === "critical" ? ["the task is critical"] : []),
    ...(route.mode === "INHERIT_ONLY" ? ["the model is inherited, so a rerun is only a retry"] : []),
  ];
  const strongest = Math.max(...policy.map(({ tier }) => (tier ? strength(tier) : 0)), strength("deep"));
  const found: [boolean, Finding["kind"], string][] = [
    [
      route.verification === "mismatch",
      "mismatch",
      `Asked for ${route.requestedModel}, but ${model} answered${route.cause ? `: ${route.cause}` : ""}.`,
    ],
    [secrets.length > 0, "secret", `The brief held a secret: ${listed(secrets)}.`],
    [
      !secrets.length && route.sensitivity !== null && !isCleared(candidate ?? {}, route.sensitivity),
      "not-cleared",
      `${model ?? "The model"} is not cleared for ${route.sensitivity} data.`,
    ],
    [
      route.cascade !== null && obstacles.length > 0,
      "forbidden-cascade",
      `A cascade was planned although ${listed(obstacles)}.`,
    ],
    [
      (declared?.escalations ?? 0) > 1,
      "second-escalation",
      "It was escalated more than once. Stop, and report the evidence.",
    ],
    [
      route.tier === "critical" && candidate?.tier !== undefined && strength(candidate.tier) < strongest,
      "weak-model",
      `A critical task ran on ${model}, a ${candidate?.tier} model.`,
    ],
  ];
  return found.filter(([applies]) => applies).map(([, kind, text]) => ({ kind, text }));
}
