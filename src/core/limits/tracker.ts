// Reads token_tracker.json, which other tools and people write.
import { type Node, type ParseError, printParseErrorCode } from "jsonc-parser";
import { parseDay } from "../calendar";
import { inputError, isInputError } from "../errors";
import { lineOf, parseJsonTree, propertiesOf } from "../input/json";
import { describeUnknownKeys, quotedKey, spelling } from "../input/keys";
import { parseTokenCount } from "../input/token-count";
import { clip, oneLine } from "../text";
import { DAILY, FIELDS, type Field, likelyField, mayBeLimit, type Period, WEEKLY } from "./tracker-keys";
import { type Trail, trailAt, trailTo } from "./trail";

interface Figures {
  used: number;
  limit: number;
}

export interface Tracker {
  path?: string;
  /** Absent where the period is unknown. */
  day?: Figures;
  week?: Figures;
  weekReset?: { at: number; wholeDay: boolean } | { text: string };
  changedAt: number;
  /** From the earlier states of the file that Leeway saw. */
  trails?: Record<"short" | "week", Trail>;
}

/** `notes` are sentences on what was not understood. */
export type TrackerResult = { tracker: Tracker; notes: string[] } | { error: string; halfWritten: boolean };

interface Written {
  /** Each field's distinct values, in the characters that were typed: as a number, 150.000 would have become 150. */
  fields: Map<Field, Set<string>>;
  unknown: [key: string, value: Node][];
}

/** Throws if the text is past the limits of JSON. */
export function parseTracker(text: string, changedAt: number): TrackerResult {
  if (!text.trim()) return { error: "it is empty", halfWritten: true };
  const { root, errors } = parseJsonTree(text);
  if (errors.length) return syntaxFault(text, errors);

  const written = sortKeys(root, text);
  const keys = written.unknown.map(([key]) => key);
  const notes = keys.length ? [describeUnknownKeys(keys, likelyField)] : [];
  if (!written.fields.size)
    return { error: [`it has none of the fields ${FIELDS.join(", ")}`, ...notes].join(". "), halfWritten: false };

  const orUnknown = <T>(subject: string, read: () => T): T | undefined => {
    try {
      return read();
    } catch (error) {
      if (!isInputError(error)) throw error;
      notes.push(`The tracker’s ${subject} is unknown, because ${error.message}`);
      return undefined;
    }
  };
  const [day, week] = [DAILY, WEEKLY].map((period) => orUnknown(period.name, () => figuresOf(period, written)));
  const weekReset = orUnknown("reset", () => parseReset(onlyValue("week_reset", written)));
  return { tracker: { day, week, weekReset, changedAt }, notes: notes.map((note) => `${note}.`) };
}

export function withTrails(tracker: Tracker, before: Tracker | undefined): Tracker {
  const { day, week, changedAt } = tracker;
  const extend = (figures?: Figures, trail: Trail = []): Trail =>
    figures ? trailTo(changedAt, figures.used, [...trail, ...trailAt(changedAt, figures.used)]) : [];
  return {
    ...tracker,
    trails: { short: extend(day, before?.trails?.short), week: extend(week, before?.trails?.week) },
  };
}

function syntaxFault(text: string, errors: ParseError[]): TrackerResult {
  const content = text.trimEnd();
  if (errors.some(({ offset }) => offset >= content.length) && !content.endsWith("}"))
    return { error: "it ends before its closing brace", halfWritten: true };
  const first = errors[0] as ParseError;
  const cause = printParseErrorCode(first.error)
    .replace(/\B[A-Z]/g, " $&")
    .toLowerCase();
  return { error: `it is not valid JSON: ${cause} on line ${lineOf(text, first)}`, halfWritten: false };
}

function sortKeys(root: Node | undefined, text: string): Written {
  const { fields, unknown }: Written = { fields: new Map(), unknown: [] };
  for (const [key, value] of propertiesOf(root)) {
    const field = FIELDS.find((name) => spelling(name) === spelling(key));
    const raw = value.type === "string" ? value.value.trim() : text.slice(value.offset, value.offset + value.length);
    if (field) fields.set(field, (fields.get(field) ?? new Set<string>()).add(raw));
    else unknown.push([key, value]);
  }
  return { fields, unknown };
}

function onlyValue(field: Field, { fields }: Written): string | undefined {
  const [value, other] = fields.get(field) ?? [];
  if (other !== undefined) throw inputError(`${field} is given twice, with different values`);
  return value;
}

/** A default stands in only where no unknown key could be the real figure. */
function figuresOf(period: Period, written: Written): Figures {
  const [used, limit] = [period.count, period.limit].map((field) => {
    const raw = onlyValue(field, written);
    return raw === undefined ? undefined : parseAmount(field, raw);
  });
  if (used === undefined && written.unknown.length) throw inputError(`${period.count} is missing`);
  const rival = limit === undefined && written.unknown.find(([key, value]) => mayBeLimit(key, value, period));
  if (rival) throw inputError(`${period.limit} is missing and ${quotedKey(rival[0])} may be the limit`);
  return { used: used ?? 0, limit: limit ?? period.defaultLimit };
}

function parseAmount(field: Field, raw: string): number {
  const refuse = (why: string): Error => inputError(`${field} is ${clip(oneLine(raw), 30) || "empty"}, which ${why}`);
  if (/^[1-9]\d{0,2}\.\d{3}$/.test(raw)) throw refuse("could be thousands or a decimal; write digits only");
  if (/^[-−]\d/.test(raw)) throw refuse("is negative");
  const amount = parseTokenCount(raw);
  if (amount === undefined) throw refuse("is not a number of tokens; write digits only");
  if (amount === 0 && field.endsWith("limit")) throw refuse("cannot be a limit");
  return amount;
}

function parseReset(raw: string | undefined): Tracker["weekReset"] {
  if (!raw || raw === "null") return undefined;
  if (/^\d{9,10}(\.\d+)?$/.test(raw)) return { at: Number(raw) * 1000, wholeDay: false };
  if (/^\d{13}$/.test(raw)) return { at: Number(raw), wholeDay: false };
  const day = parseDay(raw.replaceAll("/", "-"));
  if (day !== undefined) return { at: day, wholeDay: true };
  const at = /^\d{4}-\d\d-\d\d[T ]\d\d?:\d\d/.test(raw) ? Date.parse(raw) : Number.NaN;
  return Number.isNaN(at) ? { text: clip(oneLine(raw), 40) } : { at, wholeDay: false };
}
