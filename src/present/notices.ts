import type { Session } from "../core/session/session";
import { titleOf } from "../core/session/session";
import type { Alert } from "../core/steps/alerts";
import { exact } from "../core/text";
import type { Check } from "../core/verdict/check";
import type { Notice } from "../core/verdict/notices";
import { sessionTitle } from "./format";
import { verdictView } from "./verdict";

export interface NoticeView extends Notice {
  text: string;
}

const naming = (session: Session): string => `${session.agent.label} · ${sessionTitle(titleOf(session))}`;

export const alertText = ({ threshold, step }: Alert, session: Session): string =>
  `${naming(session)}: about ${exact(threshold)} tokens processed by step ${step}.`;

export function noticeView(notice: Notice, session: Session, check: Check): NoticeView {
  const { reasons, advice } = verdictView(check);
  const text = notice.alert ? alertText(notice.alert, session) : `${naming(session)}: ${reasons[0]} ${advice}`;
  return { ...notice, text };
}
