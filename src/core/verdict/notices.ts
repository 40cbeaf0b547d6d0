// When the user should be interrupted. A notice's key stays the same for as long as it must not be repeated.
import { dayKey, MINUTE, SECOND, startOfWeek } from "../calendar";
import type { Limit } from "../limits/limits";
import { lastActiveAt, type Session } from "../session/session";
import type { SettingName, Settings } from "../settings/schema";
import type { Alert } from "../steps/alerts";
import { latestAlert } from "../steps/alerts";
import type { Check } from "./check";
import type { Reason } from "./verdict";

export interface Notice {
  key: string;
  /** Absent for a limit, which belongs to no one session. */
  session?: string;
  /** The setting that silences it, unless the user asked for it in a prompt. */
  setting?: Extract<SettingName, `notify.${string}`>;
  severity: "error" | "warning" | "information";
  about: { alert: Alert } | { limit: Limit } | { reason: Reason };
}

/** Which window has the folder of a notice's session open. A limit with no session is every window's. */
export type NoticePlace = "this-window" | "another-window" | "no-window";

/** Windows race for each notice, and these waits decide the race. The last matters only if that window has gone. */
const WAITS: Record<NoticePlace, number> = {
  "this-window": 0,
  "no-window": 0.8 * SECOND,
  "another-window": 10 * SECOND,
};
const UNFOCUSED_WAIT = 0.4 * SECOND;

/** A window that has the folder open goes first. Any other may speak only while the user is looking at it. */
export const turnToNotify = (place: NoticePlace, isFocused: boolean): { wait: number; needsFocus: boolean } => ({
  wait: WAITS[place] + (isFocused ? 0 : UNFOCUSED_WAIT),
  needsFocus: place !== "this-window",
});

/** Opening an old session notifies nothing. */
const ACTIVE_FOR = 10 * MINUTE;
export const MOMENTS = { tasks: 3, subagents: 2, largeResults: 3, prompts: 15 };

const isActive = (session: Session, now: number): boolean => now - lastActiveAt(session) < ACTIVE_FOR;

/** Changes with each compaction, which re-arms the notices about the context. */
export const fillKey = ({ key, vitals }: Session): string => `${key} ${vitals.gauge.compactedAt}`;

const contextKey = (session: Session, { context }: Check, { verdict }: Reason): string =>
  `${fillKey(session)} ${context?.window} ${verdict}`;

/** The keys of the notices that are true of a session now, whether or not this is the moment to give them. */
export const holdingKeys = (session: Session, check: Check, settings: Settings): string[] => [
  ...check.reasons.filter(({ code }) => code !== "cold-cache").map((reason) => contextKey(session, check, reason)),
  ...limitNotices(check, settings).map(({ key }) => key),
];

/** Each kind of trouble notifies by itself, so that none hides another. */
export function sessionNotices(session: Session, check: Check, settings: Settings): Notice[] {
  // Each further part of a transcript may hold an old compaction, which would re-arm the notice.
  if (!isActive(session, check.now) || session.partial) return [];
  const aboutContext = contextNotice(session, check, settings);
  return [...(aboutContext ? [aboutContext] : []), ...limitNotices(check, settings)];
}

/** A limit is shared by all sessions, so it is announced once a period, not once a session. */
export function limitNotices({ budget, now }: Check, settings: Settings): Notice[] {
  const critical = settings["notify.budget"] ? budget.limits.filter(({ status }) => status === "critical") : [];
  return critical.map((limit) => ({
    key: limitKey(limit, now),
    setting: "notify.budget",
    severity: limit.period === "week" ? "warning" : "error",
    about: { limit },
  }));
}

const isRolling = ({ owner, span }: Limit): boolean => owner.kind === "user" && "count" in span;

function limitKey(limit: Limit, now: number): string {
  const name = JSON.stringify([limit.owner, limit.span, limit.limit]);
  if (isRolling(limit)) return name;
  const end = limit.unit === "percent" && limit.resetsAt ? Math.round(limit.resetsAt / (30 * MINUTE)) : undefined;
  return `${name} ${end ?? dayKey(limit.period === "week" ? startOfWeek(now) : now)}`;
}

/** A rolling limit has no period to end, so its notice may come again once it has eased. */
export const rearmedKeys = ({ budget, now }: Check): string[] =>
  budget.limits.filter((limit) => isRolling(limit) && limit.status === "ok").map((limit) => limitKey(limit, now));

const CONTEXT_NOTICES: Partial<Record<Reason["verdict"], Required<Pick<Notice, "setting" | "severity">>>> = {
  stop: { setting: "notify.stop", severity: "error" },
  "new-session": { setting: "notify.newSession", severity: "warning" },
  caution: { setting: "notify.caution", severity: "information" },
};

export function contextNotice(session: Session, check: Check, settings: Settings): Notice | undefined {
  // A cache expires while the user is away, and a limit at 90% has a notice of its own.
  const reason = check.reasons.find(({ code, verdict }) => code !== "cold-cache" && CONTEXT_NOTICES[verdict]);
  const kind = reason && CONTEXT_NOTICES[reason.verdict];
  if (!kind || !settings[kind.setting]) return undefined;
  if (reason.verdict === "new-session" && check.working) return undefined;
  if (reason.verdict === "caution" && (check.verdict !== "caution" || !isMomentThatMatters(session, check)))
    return undefined;
  return { ...kind, key: contextKey(session, check, reason), session: session.key, about: { reason } };
}

function isMomentThatMatters({ vitals }: Session, { capacity }: Check): boolean {
  const { subagentsThisTurn, largeResults, prompts } = vitals.signals;
  const isUnderWay = Boolean(capacity?.finished || capacity?.looksDone.length);
  const isNewPlan = capacity?.origin === "plan" && capacity.tasks >= MOMENTS.tasks && !isUnderWay;
  return (
    isNewPlan ||
    subagentsThisTurn >= MOMENTS.subagents ||
    largeResults >= MOMENTS.largeResults ||
    prompts >= MOMENTS.prompts
  );
}

/** The latest threshold alert, if it was raised after `since` and the user wants to hear of it. */
export function alertNotice(session: Session, settings: Settings, since: number): Notice | undefined {
  // Until the whole transcript is read, the tokens processed so far are not known.
  if (session.partial) return undefined;
  const alert = latestAlert(session.vitals.steps, settings.alertInterval);
  if (!alert || alert.time < since || !(alert.requested || settings["notify.alerts"])) return undefined;
  return {
    key: `${session.key} alert ${alert.threshold}`,
    session: session.key,
    setting: alert.requested ? undefined : "notify.alerts",
    severity: "information",
    about: { alert },
  };
}
