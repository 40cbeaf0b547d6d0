// When the user should be interrupted. A notice's key stays the same for as long as it must not be repeated.
import { dayKey, MINUTE, startOfWeek } from "../calendar";
import type { Limit } from "../limits/limits";
import { isWorking, lastActiveAt, type Session, titleOf } from "../session/session";
import type { SettingName, Settings } from "../settings/schema";
import { alertsOf } from "../steps/alerts";
import { exact } from "../text";
import type { Check } from "./check";

export interface Notice {
  key: string;
  session: string;
  /** The setting that silences it, unless the user asked for it in a prompt. */
  setting?: Extract<SettingName, `notify.${string}`>;
  severity: "error" | "warning" | "information";
  text: string;
  offersHandoff: boolean;
}

/** Opening an old session notifies nothing. */
const ACTIVE_FOR = 10 * MINUTE;
export const MOMENTS = { tasks: 3, subagents: 2, largeResults: 3, prompts: 15 };

const isActive = (session: Session, now: number): boolean => now - lastActiveAt(session) < ACTIVE_FOR;

/** Changes with each compaction, which re-arms the notices about the context. */
export const fillKey = ({ key, transcript }: Session): string =>
  `${key} ${transcript.conversation.gauge.compactions.at(-1)?.time}`;

export function verdictNotice(session: Session, check: Check, settings: Settings, now: number): Notice | undefined {
  if (!isActive(session, now)) return undefined;
  const notice = (
    key: string,
    setting: NonNullable<Notice["setting"]>,
    severity: Notice["severity"],
  ): Notice | undefined => {
    const text = `${session.agent.label} · ${titleOf(session)}: ${check.reasons[0]} ${check.advice}`;
    return settings[setting]
      ? { key, session: session.key, setting, severity, text, offersHandoff: check.newSession }
      : undefined;
  };
  // A budget is shared by all sessions, so it is announced once a period, not once a session.
  const period = (limit: Limit | null): string => {
    const end = limit?.unit === "percent" && limit.resetsAt ? Math.round(limit.resetsAt / (30 * MINUTE)) : undefined;
    return `${limit?.source} ${limit?.label} ${limit?.limit} ${end ?? dayKey(limit?.period === "week" ? startOfWeek(now) : now)}`;
  };
  const key = `${fillKey(session)} ${check.verdict}`;
  switch (check.verdict) {
    case "stop":
      return notice(key, "notify.stop", "error");
    case "defer":
      return notice(period(check.budget.daily), "notify.budget", "error");
    case "new-session":
      return isWorking(session.transcript.main, now) ? undefined : notice(key, "notify.newSession", "warning");
    case "warn":
      return notice(period(check.budget.weekly), "notify.budget", "warning");
    case "caution":
      return isMomentThatMatters(session, check) ? notice(key, "notify.caution", "information") : undefined;
    default:
      return undefined;
  }
}

function isMomentThatMatters({ transcript }: Session, { capacity }: Check): boolean {
  const { subagentsThisTurn, largeResults, prompts } = transcript.conversation.signals;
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
  const alert = alertsOf(session.transcript.conversation.steps.closed, settings.alertInterval).at(-1);
  if (!alert || alert.time < since || !(alert.requested || settings["notify.alerts"])) return undefined;
  return {
    key: `${session.key} alert ${alert.threshold}`,
    session: session.key,
    setting: alert.requested ? undefined : "notify.alerts",
    severity: "information",
    text: `${session.agent.label} · ${titleOf(session)}: about ${exact(alert.threshold)} tokens processed by step ${alert.step}.`,
    offersHandoff: false,
  };
}
