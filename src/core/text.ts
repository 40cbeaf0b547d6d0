// Text from transcripts and files, made safe and short, and the few helpers that messages about bad input need.

export const exact = (value: number): string => String(Math.round(value)).replace(/\B(?=(\d{3})+$)/g, ",");

export const plural = (count: number, noun: string, many = `${noun}s`): string =>
  `${exact(count)} ${count === 1 ? noun : many}`;

export function listed(items: string[]): string {
  return items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} and ${items.at(-1)}`;
}

export const fileName = (path: string): string => path.split(/[\\/]/).findLast(Boolean) ?? path;

/** One line with no control or direction characters, so that it cannot drive a terminal or pose as other text. */
export const oneLine = (text: string): string => text.replace(/[\p{Cc}\s\u202a-\u202e\u2066-\u2069]+/gu, " ").trim();

/** The same for text whose lines and tabs matter. */
export const printable = (text: string): string => text.replace(/[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu, "");

export function clip(text: string, length: number): string {
  if (text.length <= length) return text;
  const cut = text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, "");
  const lastSpace = cut.lastIndexOf(" ");
  return `${lastSpace > length * 0.6 ? cut.slice(0, lastSpace) : cut}…`;
}

/** Colours and links. Node's own function for this takes quadratic time on codes that never end. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are made of control characters
export const TERMINAL_CODES = /\u001b\[[\d;?]*[A-Za-z]|\u001b\][^\u0007\u001b]*(?:\u0007|\u001b\\)/g;
