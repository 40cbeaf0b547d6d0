// The audit: one ROUTE_DECISION record for each dispatch found in a session.
import { groupBy, unique } from "../collections";
import type { Dispatch } from "../dispatch/dispatches";
import {
  type Candidate,
  isSameModel,
  type Mode,
  type Preset,
  type Sensitivity,
  type Tier,
} from "../dispatch/vocabulary";
import { type Range, rangeAround } from "../estimate/range";
import type { EventOf } from "../events";
import { isWorking } from "../session/activity";
import type { DetailedSession } from "../session/session";
import { allDetails, subagentsOf } from "../session/session";
import { type Thread, usageOf } from "../session/thread";
import { timedRun } from "../speed/runs";
import { type Mean, meansOf, measure } from "../speed/speed";
import { promptTokens, type Usage } from "../tokens";
import type { Finding } from "./findings";
import { findingsOn } from "./findings";
import { classOf } from "./sensitivity";

export type Cause =
  | { code: "no-model-logged" | "host-picks" | "hook" | "changed-in-run" }
  | { code: "preset-unreadable" | "preset-changed"; preset: string };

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
  cause: Cause | null;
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

type Start = Pick<EventOf<"subagent-start">, "child" | "background" | "overriddenBy">;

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
  const route: Omit<Route, "findings"> = {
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
    usage: child?.responses.length ? subagentUsage(child) : null,
    resultTokens: result?.resultTokens ? rangeAround(result.resultTokens) : null,
    speed: child
      ? meansOf(
          "subagents",
          measure(timedRun(child, facts.now)).filter(({ rejected }) => !rejected),
        )
      : [],
  };
  return { ...route, findings: findingsOn(route, dispatch, facts.policy) };
}

/** Some hosts log a subagent's output, and its input only as part of the session's. */
function subagentUsage(child: Thread): Usage {
  const lacksInput = child.responses.some(({ usage }) => usage.output && !promptTokens(usage));
  return lacksInput ? { ...usageOf(child), lowerBound: true } : usageOf(child);
}

type Verified = Pick<Route, "mode" | "requestedModel" | "effort" | "actualModel" | "verification" | "cause">;

function verify({ dispatch, start, child }: Evidence, presets: Preset[]): Verified {
  const preset = presets.find(({ name }) => name === dispatch.preset);
  const mode = dispatch.model ? "EXPLICIT" : preset?.model ? "PRESET" : "INHERIT_ONLY";
  // What an edited definition said at the time is lost, so it can neither confirm nor contradict.
  const isEdited = preset !== undefined && preset.changedAt > dispatch.time;
  const bound = isEdited ? undefined : preset;
  const isUnreadable = mode === "INHERIT_ONLY" && dispatch.preset !== undefined && !preset;
  const answered = unique(child?.responses.filter(({ aside }) => !aside).map(({ model }) => model) ?? []).filter(
    Boolean,
  );
  const { parentModel = "", hostPicksModel } = dispatch;
  const isHostsOwnPick = hostPicksModel && !answered.every((model) => isSameModel(parentModel, model));
  const requested =
    dispatch.model ?? bound?.model ?? (isUnreadable || isEdited || isHostsOwnPick ? undefined : dispatch.parentModel);
  const stranger = answered.find((model) => requested && !isSameModel(requested, model));
  const known = {
    mode,
    requestedModel: requested ?? null,
    effort: dispatch.effort ?? bound?.effort ?? null,
    actualModel: stranger ?? answered[0] ?? null,
  } as const;
  const unverified = (cause: Cause): Verified => ({ ...known, verification: "unverified", cause });

  if (!answered.length) return unverified({ code: "no-model-logged" });
  if (isUnreadable) return unverified({ code: "preset-unreadable", preset: dispatch.preset ?? "" });
  if (!requested && isEdited) return unverified({ code: "preset-changed", preset: preset.name });
  if (!requested) return unverified({ code: "host-picks" });
  if (!stranger) return { ...known, verification: "verified", cause: null };

  const mismatch = (cause: Cause | null): Verified => ({ ...known, verification: "mismatch", cause });
  if (start.overriddenBy) return mismatch({ code: start.overriddenBy });
  if (answered.length > 1) return mismatch({ code: "changed-in-run" });
  return mismatch(null);
}
