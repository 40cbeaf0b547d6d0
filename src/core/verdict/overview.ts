// How the machine's sessions stand beside each other.

import { HOUR } from "../calendar";
import { groupBy, sum } from "../collections";
import { latestAnswers, latestReadings } from "../limits/readings";
import { allVitals, lastActiveAt, lastPromptedAt, modelSpendOf, type Session } from "../session/session";
import { spentInLastHour } from "../session/spend";
import type { Check, SharedFacts } from "./check";
import { callsForNewSession, type Reason, VERDICTS } from "./verdict";

export const LISTED_FOR = 6 * HOUR;
/** After this, the user has walked away from it. */
export const WAITS_FOR = 2 * HOUR;

export type SessionState = "working" | "waiting" | "idle";

/** A session's folder, as git knows it. */
export interface Checkout {
  /** The repository's main folder, or the session's own outside one. */
  project: string;
  worktree?: string;
  branch?: string;
}

export interface Standing {
  session: Session;
  check: Check;
  /** Where it was started. */
  folder?: string;
  checkout?: Checkout;
  /** It belongs to the workspace that is asking. */
  isHere: boolean;
  state: SessionState;
  /** Why the user must act on it. */
  trouble?: Reason;
}

export function stateOf(session: Session, { working, now }: Check): SessionState {
  if (working) return "working";
  // A turn that fell silent halfway may have been killed, so nothing shows that it waits for anyone.
  const hasAnswered = session.vitals.activity.phase === "idle" || session.vitals.activity.phase === "replied";
  return hasAnswered && now - lastActiveAt(session) < WAITS_FOR ? "waiting" : "idle";
}

/** What a session costs is pressing only while its cache lasts. After that, nothing is lost by leaving it. */
export function troubleOf({ reasons, cache }: Check, state: SessionState): Reason | undefined {
  const isPressing = ({ code }: Reason): boolean =>
    code !== "cold-cache" && (code !== "payback" || cache.state === "warm" || cache.expiresAt === null);
  return state === "idle" ? undefined : reasons.find((reason) => callsForNewSession(reason) && isPressing(reason));
}

/** A dismissal lasts until the session's next prompt. */
export const dismissalKey = (session: Session): string => `dismissed ${session.key} ${lastPromptedAt(session)}`;

export const isListed = ({ session, check }: Standing): boolean => check.now - lastActiveAt(session) < LISTED_FOR;

/** Among equals the one last prompted leads, so that rows do not change places with every write. */
export const gravestFirst = (a: Standing, b: Standing): number =>
  VERDICTS.indexOf(a.check.verdict) - VERDICTS.indexOf(b.check.verdict) ||
  Number(Boolean(b.trouble)) - Number(Boolean(a.trouble)) ||
  lastPromptedAt(b.session) - lastPromptedAt(a.session);

export interface HourSpend {
  tokens: number;
  /** In percent of what all the sessions spent. */
  share: number;
}

/** By session key. A session whose log has no usage, or is only partly read, has none. */
export function lastHourSpend(standings: Standing[]): Map<string, HourSpend> {
  const known = standings.flatMap(({ session, check }) => {
    const spend = session.partial ? [] : modelSpendOf(session);
    return spend.length ? { key: session.key, tokens: sum(spend, (each) => spentInLastHour(each, check.now)) } : [];
  });
  const total = sum(known, ({ tokens }) => tokens);
  return new Map(known.map(({ key, tokens }) => [key, { tokens, share: total && (100 * tokens) / total }]));
}

/** A subscription is shared, so what one session has just been told of it holds for the others before the ledger has it. */
export function withNewsOf(sessions: Session[], shared: SharedFacts): SharedFacts {
  const readings = sessions.flatMap(({ vitals, agent, account }) =>
    account ? vitals.limitReadings.map((reading) => ({ ...reading, agent: agent.name, account })) : [],
  );
  const answers = { ...shared.answers };
  for (const [account, alike] of groupBy(sessions, (session) => session.account ?? ""))
    if (account)
      answers[account] = latestAnswers([
        answers[account] ?? {},
        ...alike.flatMap(allVitals).map((each) => each.answers),
      ]);
  return { ...shared, answers, limitReadings: [...shared.limitReadings, ...latestReadings(readings)] };
}
