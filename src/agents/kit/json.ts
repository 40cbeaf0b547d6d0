// Logs are untrusted and change between releases, so any field may be missing or of another type.
import type { TodoItem, TodoStatus } from "../../core/events";
import type { Usage } from "../../core/tokens";

/** A JSON value that can be walked with `?.`. Its leaves come out through the functions below. */
export interface Json {
  readonly [key: string]: Json | undefined;
}

export const text = (value: unknown): string => (typeof value === "string" ? value : "");

export const optional = (value: unknown): string | undefined => text(value) || undefined;

const LONGEST_PATH = 4096;

/** No real path is longer, and patterns that search a path need not be linear. */
export const filePath = (value: unknown): string => text(value).slice(0, LONGEST_PATH);

export const isTrue = (value: unknown): boolean => value === true;

/** No response is near this size, and sums of smaller counts stay exact. */
const LARGEST_COUNT = 1e10;

export function amount(value: unknown): number {
  const number = typeof value === "string" ? Number(value) : value;
  return typeof number === "number" && number > 0 && number < 1e15 ? number : 0;
}

export const count = (value: unknown): number => (amount(value) < LARGEST_COUNT ? Math.round(amount(value)) : 0);

export const list = (value: unknown): Json[] => (Array.isArray(value) ? value.filter((item) => item != null) : []);

export const entries = (value: unknown): [string, Json][] =>
  value && typeof value === "object" ? Object.entries(value).filter(([, item]) => item != null) : [];

/** Epoch milliseconds from an ISO string or a number, or 0. */
export const time = (value: unknown): number => amount(typeof value === "string" ? Date.parse(value) : value);

export function parseJson(source: unknown): Json | undefined {
  try {
    return JSON.parse(text(source)) ?? undefined;
  } catch {
    return undefined;
  }
}

/** The text of a message whose content is a string or a list of parts. */
export function contentText(content: unknown): string {
  if (typeof content === "string") return content;
  return list(content)
    .map((part) => text(part.text) || text(part))
    .filter(Boolean)
    .join("\n");
}

export const imageCount = (content: unknown): number =>
  list(content).filter((part) => text(part.type).includes("image")).length;

/** A tool's arguments as the model wrote them, without the escapes that JSON adds. */
export function argumentText(input: unknown, depth = 0): string {
  if (typeof input !== "object") return String(input ?? "");
  return depth > 8
    ? ""
    : entries(input)
        .map(([key, value]) => `${key}: ${argumentText(value, depth + 1)}`)
        .join("\n");
}

/** For agents whose input count includes the cache. */
export function splitInput(input: unknown, cacheRead: unknown, cacheWrite: unknown, output: unknown): Usage {
  const cache = { cacheRead: count(cacheRead), cacheWrite: count(cacheWrite) };
  return { input: Math.max(0, count(input) - cache.cacheRead - cache.cacheWrite), ...cache, output: count(output) };
}

export function todoStatus(value: unknown): TodoStatus {
  if (/progress/i.test(text(value))) return "active";
  return /complete|done|cancel/i.test(text(value)) ? "done" : "pending";
}

export const todoItems = (items: unknown): TodoItem[] =>
  list(items).map((item) => ({
    title: text(item.content ?? item.step ?? item.description ?? item.title),
    status: todoStatus(item.status),
  }));
