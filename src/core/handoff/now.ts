// The task in hand, in the user's own words, with what they said around it.

import { isFiller } from "../activity/prompts";
import { unique } from "../collections";
import type { Carried } from "./carried";
import { closingQuestion } from "./remaining";
import { isRemark, type Request, taskAmong } from "./requests";
import { replyBefore } from "./stop";
import type { Moment } from "./story";

export interface FollowUp extends Omit<Request, "at"> {
  /** The reply that a bare "yes" or "b" answers. */
  answers?: string;
}

export interface Now {
  task?: string;
  followUps: FollowUp[];
  /** The requests just before the task, which it may refer to. */
  earlier: string[];
  goal?: string;
}

/** Takes the secrets out of a text. Every text passes through it whole, since a cut could hide one from the scan. */
export type Clean = (text: string) => string;

const MOST = { followUps: 4, earlier: 2 };
const LONGEST_BARE_ANSWER = 40;

/** It is too short to be understood without the reply before it. */
export const isBare = ({ text, occasion }: Request): boolean => !occasion && text.length <= LONGEST_BARE_ANSWER;

export function nowOf(said: Request[], moments: Moment[], carried: Carried | undefined, clean: Clean): Now {
  const own = taskAmong(said, moments, carried?.task !== undefined);
  const task = own?.text ?? carried?.task;
  const tasks = said.filter((request) => !isRemark(request));
  const goal = carried?.goal ?? carried?.task ?? tasks[0]?.text;
  const before = own ? [carried?.task, ...tasks.filter(({ at }) => at < own.at).map(({ text }) => text)] : [];
  const after = said.filter(({ at }) => at > (own?.at ?? -1));
  const newest = said.at(-1);
  // "Go on" says nothing once more has been said, and nothing at all after a handoff.
  const telling = after.filter(
    (each) => !isFiller(each.text) || (each === newest && (!carried || replyBefore(moments, each.at).text)),
  );
  const followUps = [...(own ? [] : (carried?.followUps ?? [])).map((text): Request => ({ text, at: -1 })), ...telling];
  const answered = (request: Request): string | undefined => {
    const reply = request === newest && isBare(request) ? replyBefore(moments, request.at).text : undefined;
    return reply && closingQuestion(clean(reply));
  };
  return {
    task: task && clean(task),
    followUps: followUps
      .slice(-MOST.followUps)
      .map((each) => ({ text: clean(each.text), occasion: each.occasion, answers: answered(each) })),
    earlier: unique(before.flatMap((text) => (text && text !== goal && text !== task ? text : [])))
      .slice(-MOST.earlier)
      .map(clean),
    goal: goal && goal !== task ? clean(goal) : undefined,
  };
}
