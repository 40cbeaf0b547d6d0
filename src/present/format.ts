// How figures are written, everywhere. No `Intl`: starting it takes longer than a whole hook call.
import { DAY, dayKey, HOUR, MINUTE, SECOND, startOfDay, twoDigits } from "../core/calendar";
import { type Range, roundOutward } from "../core/estimate/range";
import { exact, oneLine } from "../core/text";
import type { Usage } from "../core/tokens";
import type { Spend } from "../core/usage/usage-report";

const unitOf = (value: number): [size: number, suffix: string] =>
  value < 999.5 ? [1, ""] : value < 999_500 ? [1e3, "K"] : value < 999.5e6 ? [1e6, "M"] : [1e9, "B"];

export function short(value: number): string {
  const [unit, suffix] = unitOf(value);
  const scaled = value / unit;
  return suffix ? `${Number(scaled.toFixed(scaled < 10 ? 1 : 0))}${suffix}` : exact(value);
}

export const percent = (value: number): string => `${Math.round(value)}%`;

/** Rounding never takes a value across a mark: beside a mark of 90, 89.6 is "89%". */
export function percentBeside(value: number, marks: number[]): string {
  const keepsSides = (shown: number): boolean => marks.every((mark) => shown < mark === value < mark);
  return `${[Math.round(value), Math.floor(value), Math.ceil(value)].find(keepsSides) ?? value}%`;
}

/** Both bounds are in the unit of the higher, so that "≈0.25–45K" cannot be read backwards. */
export function range(estimate: Range, lowerBound = false): string {
  const { low, high } = roundOutward(estimate);
  if (lowerBound) return `≥${short(low)}`;
  if (low === high) return `≈${short(low)}`;
  const [unit] = unitOf(high);
  return `≈${Number((low / unit).toPrecision(2))}–${short(high)}`;
}

/** One of a usage's counts, written with `write`. A request that went unlogged is missing from all of them. */
export const counted = (tokens: number, { lowerBound }: Usage, write = short): string =>
  `${lowerBound ? "≥" : ""}${write(tokens)}`;

export function usage(used: Usage, length?: "briefly"): string {
  const fresh = `${counted(used.input + used.cacheWrite, used)} in, ${counted(used.output, used)} out`;
  return length ? fresh : `${fresh}, ${counted(used.cacheRead, used)} cache reads`;
}

export const dollars = (amount: number): string =>
  `$${exact(Math.floor(Math.round(amount * 100) / 100))}.${twoDigits(Math.round(amount * 100) % 100)}`;

export const rate = (tokensPerSecond: number): string => `${exact(tokensPerSecond)} tok/s`;

export const capitalise = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export function duration(ms: number): string {
  if (ms < MINUTE) return `${Number((ms / SECOND).toFixed(ms < 10 * SECOND ? 1 : 0))} s`;
  if (ms < 100 * MINUTE) return `${Math.round(ms / MINUTE)} min`;
  return ms < 2 * DAY ? `${Math.round(ms / HOUR)} h` : `${Math.round(ms / DAY)} days`;
}

export const ago = (time: number, now: number): string =>
  now - time < MINUTE ? "just now" : `${duration(now - time)} ago`;

export const clock = (time: number): string =>
  `${twoDigits(new Date(time).getHours())}:${twoDigits(new Date(time).getMinutes())}`;

const WEEKDAYS = ["Sun", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat"];

/** Times of one series carry their date when the series spans days. */
export function clockAmong(times: number[]): (time: number) => string {
  const known = times.filter(Boolean);
  const spansDays = known.some((time) => dayKey(time) !== dayKey(known[0] as number));
  return (time) => (spansDays ? `${dayKey(time).slice("YYYY-".length)} ${clock(time)}` : clock(time));
}

/** A coming moment, as briefly as is unambiguous: "at 18:30", "at midnight", "Mon 09:00", "2027-03-01". */
export function moment(time: number, now: number): string {
  if (time === startOfDay(now, 1)) return "at midnight";
  if (dayKey(time) === dayKey(now)) return `at ${clock(time)}`;
  if (time < now || time >= startOfDay(now, 7)) return dayKey(time);
  const weekday = WEEKDAYS[new Date(time).getDay()] as string;
  return time === startOfDay(time) ? weekday : `${weekday} ${clock(time)}`;
}

export const escapeMarkdown = (text: string): string => oneLine(text).replace(/[\\`*_[\]<>|#!~&$]/g, "\\$&");

export function listPrice({ cost, unpricedResponses, costLowerBound, costEstimated }: Spend): string {
  if (cost === null) return unpricedResponses ? "unpriced" : "unknown";
  return `${costLowerBound ? "≥" : ""}${costEstimated ? "≈" : ""}${dollars(cost)}`;
}

/** Joins the parts that are there. */
export const dotted = (parts: unknown[]): string => parts.filter(Boolean).join(" · ");

export const sessionTitle = (title: string | undefined): string => title ?? "Untitled session";
