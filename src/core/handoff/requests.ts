// Which of the user's messages set the task in hand.

import { isFiller } from "../activity/prompts";
import { checkpointNamedIn } from "./carried";
import { isOnlyOrder } from "./instructions";
import { sentencesOf } from "./prose";
import { replyBefore } from "./stop";
import { type Deed, isDeed, isEdit, isFromOwnHook, type Moment } from "./story";

export interface Request {
  text: string;
  /** Its place among the moments. */
  at: number;
  /** It was no prompt, but an answer to a tool's question, or was said in declining or allowing a call. */
  occasion?: "answer" | "declining" | "aside";
}

/**
 * What may be or name the checkpoint that a session began with: the words of Leeway's hook, a resume prompt, and what
 * was read from the file that they name. Any other text that looks like a checkpoint may have come with the repository.
 */
export function openingOf(moments: Moment[]): string[] {
  const [, second] = moments.filter((moment) => moment.kind === "prompt");
  const opening = moments.slice(0, second && moments.indexOf(second));
  const own = opening.flatMap((moment) => {
    if (moment.kind === "prompt") return moment.typed.split("\n").filter(checkpointNamedIn);
    return moment.kind === "injected" && isFromOwnHook(moment) ? moment.text : [];
  });
  const named = own.map(checkpointNamedIn).find(Boolean);
  const readsIt = ({ action }: Deed): boolean => {
    const target = action.type === "read" ? action.path : action.type === "command" ? action.command : "";
    return named !== undefined && target.replaceAll("\\", "/").includes(named.replaceAll("\\", "/"));
  };
  return [
    ...own,
    ...opening
      .filter(isDeed)
      .filter(readsIt)
      .map(({ result }) => result?.text ?? ""),
  ];
}

export function requestsIn(moments: Moment[]): Request[] {
  const requests = moments.flatMap((moment, at): Request[] => {
    if (moment.kind === "prompt") return [{ text: moment.typed, at }];
    if (moment.kind === "injected") return moment.typed ? [{ text: moment.typed, at, occasion: "aside" }] : [];
    const { said, status } = (isDeed(moment) && moment.result) || {};
    return said ? [{ text: said, at, occasion: status === "declined" ? "declining" : "answer" }] : [];
  });
  return requests.filter(({ text }, index) => text.trim() && text !== requests[index + 1]?.text);
}

const LONGEST_REMARK = 160;
const ROUTINE =
  /^(?:(?:ok(?:ay)?|yes|yeah|yep|great|good|nice|cool|perfect|thanks|sorry|please|pls|now|and|then|also|let['’]?s|can|could|you|we|just|go|ahead|it|this|that|these|them|all|everything|the|a|my|your|for|me|to|up|changes?|continue|again|commit|push|open|create|make|draft|pr|pull|request)(?:$|[\s,.!?/&+]+))+$/i;
const CHOICE = /^(?:(?:option|go with|let['’]?s do|do)\s+)?[a-e\d](?:\s*(?:,|and|&|\+)\s*[a-e\d])*[.!)]?$/i;
const ASKS_TO_ACT = /\b(?:(?:can|could|would|will) (?:you|u|we)|please|pls|let['’]?s)\b/i;
const QUESTION = /\?\s*$|^(?:(?:ok(?:ay)?|so|and|but)[, ]+)*(?:why|what|where|which|who|how|is|are|did|does)\b/i;
/** More questions than this are a discussion, which has taken the task's place. */
const MOST_QUESTIONS = 2;

/** Approvals, choices, rules and "commit that" go with the task before them. */
export function isRemark({ text, occasion }: Request): boolean {
  if (occasion || isFiller(text)) return true;
  if (text.length > LONGEST_REMARK) return false;
  return (
    ROUTINE.test(text) ||
    CHOICE.test(text) ||
    text
      .split("\n")
      .flatMap(sentencesOf)
      .every((sentence) => isOnlyOrder(sentence) || isFiller(sentence))
  );
}

/** A word or two after a question, such as "local". */
const answersQuestion = ({ text, at }: Request, moments: Moment[]): boolean =>
  /^[\w-]+(?: [\w-]+)?\W?$/.test(text) && (replyBefore(moments, at).text ?? "").slice(-600).includes("?");

/** `hasEarlierTask` says that one was handed over, so that remarks alone set none. */
export function taskAmong(requests: Request[], moments: Moment[], hasEarlierTask: boolean): Request | undefined {
  const questions: Request[] = [];
  for (let index = requests.length - 1; index >= 0; index--) {
    const request = requests[index] as Request;
    const { text, at } = request;
    if (isRemark(request) || answersQuestion(request, moments)) continue;
    const isQuestion = text.length <= LONGEST_REMARK && QUESTION.test(text) && !ASKS_TO_ACT.test(text);
    if (!isQuestion || moments.slice(at, requests[index + 1]?.at).some(isEdit)) return request;
    if (questions.push(request) > MOST_QUESTIONS) return questions[0];
  }
  return hasEarlierTask
    ? undefined
    : (questions.at(-1) ?? requests.find(({ text, occasion }) => !occasion && !isFiller(text)));
}
