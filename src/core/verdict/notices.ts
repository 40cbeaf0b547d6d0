// When the user should be interrupted. A notice's key stays the same for as long as it must not be repeated.
import { dayKey, MINUTE, startOfWeek } from "../calendar";
import type { Limit } from "../limits/limits";
import { lastActiveAt, type Session } from "../session/session";
import type { SettingName, Settings } from "../settings/schema";
import type { Alert } from "../steps/alerts";
import { alertsOf } from "../steps/alerts";
import type { Check } from "./check";

export interface Notice {
  key: string;
  session: string;
  /** The setting that silences it, unless the user asked for it in a prompt. */
  setting?: Extract<SettingName, `notify.${string}`>;
  severity: "error" | "warning" | "information";
  /** Set where the notice is about an alert, and not about the verdict. */
  alert?: Alert;
  offersHandoff: boolean;
}

/** Opening an old session notifies nothing. */
const ACTIVE_FOR = 10 * MINUTE;
export const MOMENTS = { tasks: 3, subagents: 2, largeResults: 3, prompts: 15 };

const isActive = (session: Session, now: number): boolean => now - lastActiveAt(session) < ACTIVE_FOR;

/** Changes with each compaction, which re-arms the notices about the context. */
export const fillKey = ({ key, vitals }: Session): string => `${key} ${vitals.gauge.compactedAt}`;

export function verdictNotice(session: Session, check: Check, settings: Settings): Notice | undefined {
  const { now } = check;
  // Each further part of a transcript may hold an old compaction, which would re-arm the notice.
  if (!isActive(session, now) || session.partial) return undefined;
  const notice = (
    key: string,
    setting: NonNullable<Notice["setting"]>,
    severity: Notice["severity"],
  ): Notice | undefined =>
    settings[setting] ? { key, session: session.key, setting, severity, offersHandoff: check.newSession } : undefined;
  // A budget is shared by all sessions, so it is announced once a period, not once a session.
  const period = (limit: Limit | null): string => {
    const end = limit?.unit === "percent" && limit.resetsAt ? Math.round(limit.resetsAt / (30 * MINUTE)) : undefined;
    return `${JSON.stringify([limit?.owner, limit?.span, limit?.limit])} ${end ?? dayKey(limit?.period === "week" ? startOfWeek(now) : now)}`;
  };
  const key = `${fillKey(session)} ${check.verdict}`;
  switch (check.verdict) {
    case "stop":
      return notice(key, "notify.stop", "error");
    case "defer":
      return notice(period(check.budget.daily), "notify.budget", "error");
    case "new-session":
      return check.working ? undefined : notice(key, "notify.newSession", "warning");
    case "warn":
      return notice(period(check.budget.weekly), "notify.budget", "warning");
    case "caution":
      return isMomentThatMatters(session, check) ? notice(key, "notify.caution", "information") : undefined;
    default:
      return undefined;
  }
}

function isMomentThatMatters({ vitals }: Session, { capacity }: Check): boolean {
  const { subagentsThisTurn, largeResults, prompts } = vitals.signals;
  const isNewPlan = capacity?.origin === "plan" && capacity.tasks >= MOMENTS.tasks && capacity.finished === 0;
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
  const alert = alertsOf(session.vitals.steps.recent, settings.alertInterval).at(-1);
  if (!alert || alert.time < since || !(alert.requested || settings["notify.alerts"])) return undefined;
  return {
    key: `${session.key} alert ${alert.threshold}`,
    session: session.key,
    setting: alert.requested ? undefined : "notify.alerts",
    severity: "information",
    alert,
    offersHandoff: false,
  };
}
