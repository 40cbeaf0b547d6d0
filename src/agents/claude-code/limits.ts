// What Claude Code says of its subscription's limits: in the status line's input, and when it is refused.
import { SECOND } from "../../core/calendar";
import type { EventBody } from "../../core/events";
import { SIGN_IN } from "../../core/limits/readings";
import { amount, contentText, type Json, text } from "../kit/json";
import { resetTimeIn } from "../kit/reset-time";
import type { Line } from "./state";

const MINUTES = { five_hour: 300, seven_day: 10_080 };
const MODEL = /opus|sonnet|haiku|fable/i;
const REFUSAL =
  /^(?:You.ve (?:hit|reached) your (.{0,30}?)limit|(.{0,30}?)limit reached|You.re out of (?:extra )?usage)/i;

export const limitsIn = (limits: Json | undefined): EventBody[] =>
  Object.keys(limits ?? {}).flatMap((name) => {
    const { used_percentage, resets_at } = limits?.[name] ?? {};
    const limit = limitNamed(name);
    const reading = { percent: amount(used_percentage), resetsAt: amount(resets_at) * SECOND };
    return limit && reading.resetsAt ? { kind: "subscription-limit", ...limit, ...reading } : [];
  });

/** Such as `five_hour` or `seven_day_opus`. Others, such as `seven_day_oauth_apps`, may not bind Claude Code. */
function limitNamed(name: string): { minutes: number; model?: string } | undefined {
  const [, period, model] = /^(five_hour|seven_day)(?:_(.+))?$/.exec(name) ?? [];
  if (!period || (model && !MODEL.test(model))) return undefined;
  return { minutes: MINUTES[period as keyof typeof MINUTES], model };
}

export function readRefusal({ quotaLimits: quota, message }: Json, { time, say }: Line): void {
  const words = contentText(message?.content);
  const refusal = REFUSAL.exec(words);
  const isRejected = text(quota?.status) === "rejected";
  if (!refusal && !isRejected) return;
  const seconds = (isRejected && amount(quota?.resetsAt)) || Number(/\|(\d{10})/.exec(words)?.[1] ?? 0);
  const resetsAt = seconds * SECOND || resetTimeIn(words, time) || 0;
  const limit = limitNamed(text(quota?.rateLimitType)) ?? limitInWords(refusal?.[1] ?? refusal?.[2] ?? "");
  // "Limit reached" alone is also said of the context and of other things.
  if (resetsAt || isRejected || refusal?.[2] === undefined)
    say({ kind: "subscription-limit", ...limit, percent: 100, resetsAt, refused: true });
}

/** The output of `/login` is a record of the user's or, in later releases, of the system's. */
export function readSignIn({ type, message, content }: Json, { say }: Line): void {
  const output = text(type) === "user" ? message?.content : content;
  if (text(output).startsWith("<local-command-stdout>Login successful")) say(SIGN_IN);
}

function limitInWords(name: string): { minutes: number; model?: string } {
  const model = MODEL.exec(name)?.[0].toLowerCase();
  // A model's own limit is a weekly one, and the oldest releases had only the five hours.
  if (model || /week/i.test(name)) return { minutes: MINUTES.seven_day, model };
  return { minutes: /session|5.hour|Claude AI/i.test(name) ? MINUTES.five_hour : 0 };
}
