/** Models that count tokens alike. */
export type Family = "claude" | "claude-4.7" | "gpt" | "unknown";

export function familyOf(model = ""): Family {
  if (/gpt|codex|gemini|gemma|(^|\/)o\d/i.test(model)) return "gpt";
  if (!/claude|opus|sonnet|haiku|fable/i.test(model)) return "unknown";
  // A minor version has one digit, which tells it from a date: claude-opus-4-20250514 is 4.0.
  const version = /(?<!\d)(\d)(?:[-.](\d))?(?!\d)/.exec(model.replace(/\[.*/, ""));
  return version && Number(`${version[1]}.${version[2] ?? 0}`) < 4.7 ? "claude" : "claude-4.7";
}
