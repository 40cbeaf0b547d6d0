const FAMILIES = ["claude", "claude-4.7", "gpt", "unknown"] as const;

/** Models that count tokens alike. */
export type Family = (typeof FAMILIES)[number];

export const byFamily = <T>(measure: (family: Family) => T): Record<Family, T> =>
  Object.fromEntries(FAMILIES.map((family) => [family, measure(family)])) as Record<Family, T>;

export function familyOf(model = ""): Family {
  if (/gpt|codex|gemini|gemma|(^|\/)o\d/i.test(model)) return "gpt";
  if (!/claude|opus|sonnet|haiku|fable/i.test(model)) return "unknown";
  // A minor version has one digit, which tells it from a date: claude-opus-4-20250514 is 4.0.
  const version = /(?<!\d)(\d)(?:[-.](\d))?(?!\d)/.exec(model.replace(/\[.*/, ""));
  return version && Number(`${version[1]}.${version[2] ?? 0}`) < 4.7 ? "claude" : "claude-4.7";
}
