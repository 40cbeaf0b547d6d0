import type { Session } from "../core/session/session";
import { titleOf } from "../core/session/session";
import type { Alert } from "../core/steps/alerts";
import { exact, fileName } from "../core/text";
import type { Check } from "../core/verdict/check";
import type { Notice } from "../core/verdict/notices";
import type { Reason } from "../core/verdict/verdict";
import { dotted, sessionTitle } from "./format";
import { limitSentence } from "./limits";
import { reasonText } from "./reasons";
import { adviceOf, contextAdvice, type MoveAction, moveAction } from "./verdict";

export interface NoticeView extends Omit<Notice, "about"> {
  text: string;
  /** Set where the notice calls for a move. */
  action?: MoveAction;
}

const naming = (session: Session): string =>
  dotted([session.agent.label, fileName(session.vitals.cwd ?? ""), sessionTitle(titleOf(session))]);

export const alertText = ({ threshold, step }: Alert, session: Session): string =>
  `${naming(session)}: about ${exact(threshold)} tokens processed by step ${step}.`;

export const contextNoticeText = (reason: Reason, check: Check): string =>
  `${reasonText(reason, check)} ${contextAdvice(check) ?? adviceOf(check)}`;

export function noticeView({ about, ...notice }: Notice, check: Check, session?: Session): NoticeView {
  if ("limit" in about) return { ...notice, text: limitSentence(about.limit, check.now) };
  if ("alert" in about) return { ...notice, text: alertText(about.alert, session as Session) };
  const text = `${naming(session as Session)}: ${contextNoticeText(about.reason, check)}`;
  return { ...notice, text, action: moveAction(check) ?? undefined };
}
