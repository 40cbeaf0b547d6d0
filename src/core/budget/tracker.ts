// Reads token_tracker.json, which other tools and people write.
import { type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import { parseDay } from "../calendar";
import { inputError, isInputError } from "../errors";
import { clip, oneLine } from "../format";

export interface Tracker {
  currentDay: number;
  currentWeek: number;
  dailyLimit: number;
  weeklyLimit: number;
  weekReset?: { at: number; wholeDay: boolean } | { text: string };
  changedAt: number;
}

export type TrackerResult = { tracker: Tracker } | { error: string; halfWritten: boolean };

const FIELDS = ["current_day", "current_week", "daily_limit", "weekly_limit", "week_reset"] as const;
type Field = (typeof FIELDS)[number];

const spelling = (key: string): string => key.toLowerCase().replace(/[\s_-]/g, "");

export function parseTracker(text: string, changedAt: number): TrackerResult {
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { allowTrailingComma: true });
  const [error] = errors;
  if (!text.trim()) return { error: "it is empty", halfWritten: true };
  if (error) {
    const halfWritten = errors.some(({ offset }) => offset >= text.trimEnd().length) && !text.trimEnd().endsWith("}");
    const line = text.slice(0, error.offset).split("\n").length;
    const cause = printParseErrorCode(error.error)
      .replace(/\B[A-Z]/g, " $&")
      .toLowerCase();
    return {
      error: halfWritten ? "it ends before its closing brace" : `it is not valid JSON: ${cause} on line ${line}`,
      halfWritten,
    };
  }
  try {
    return { tracker: readFields(root?.type === "object" ? (root.children ?? []) : [], text, changedAt) };
  } catch (problem) {
    if (isInputError(problem)) return { error: problem.message, halfWritten: false };
    throw problem;
  }
}

function readFields(properties: Node[], text: string, changedAt: number): Tracker {
  const written = new Map<Field, string>();
  for (const { children: [key, value] = [] } of properties) {
    const field = FIELDS.find((name) => spelling(name) === spelling(key?.value));
    if (!field || !value) continue;
    // The characters as typed: as a number, 150.000 would already have become 150.
    const raw = value.type === "string" ? value.value.trim() : text.slice(value.offset, value.offset + value.length);
    if (written.has(field) && written.get(field) !== raw)
      throw inputError(`${field} is given twice, with different values`);
    written.set(field, raw);
  }
  if (!written.size) throw inputError(`it has none of the fields ${FIELDS.join(", ")}`);
  const amount = (field: Field, fallback: number): number => {
    const raw = written.get(field);
    return raw === undefined ? fallback : parseAmount(field, raw);
  };
  return {
    currentDay: amount("current_day", 0),
    currentWeek: amount("current_week", 0),
    dailyLimit: amount("daily_limit", 200_000),
    weeklyLimit: amount("weekly_limit", 250_000),
    weekReset: parseReset(written.get("week_reset")),
    changedAt,
  };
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

/** A count as people type it: 150000, 150,000, 150 000, 150k or 1.5M. */
export function parseTokenCount(typed: string): number | undefined {
  const text = typed.trim();
  if (/^[1-9]\d{0,2}([,._'’\s])\d{3}(\1\d{3})*$/.test(text)) return Number(text.replace(/\D/g, ""));
  const match = /^(\d+(?:\.\d+)?(?:e\+?\d+)?)\s?([kmb]?)$/i.exec(text);
  const amount = match
    ? Math.round(Number(match[1]) * 1000 ** " kmb".indexOf(match[2]?.toLowerCase() || " "))
    : Number.NaN;
  return Number.isSafeInteger(amount) ? amount : undefined;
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
