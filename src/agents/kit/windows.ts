// The windows that several agents give the same models.
import { familyOf } from "../../core/estimate/family";

export const CLAUDE_WINDOW = { standard: 200_000, large: 1_000_000 };
export const CHATGPT_WINDOW = { standard: 272_000, large: 500_000 };

/** An agent either takes what the API gives by default, or has its user choose the large window, as `[1m]` does. */
export type WindowAccess = "api-default" | "opt-in";

/** A model's window when the large one was not chosen. Nothing for another maker's model. */
export function claudeWindow(model: string, access: WindowAccess): number | undefined {
  const family = familyOf(model);
  if (family === "claude-4.7") return CLAUDE_WINDOW.large;
  if (family !== "claude") return undefined;
  return access === "api-default" && /4[-.]6/.test(model) ? CLAUDE_WINDOW.large : CLAUDE_WINDOW.standard;
}

/** Catalogs list the large window even where it must be asked for, so only the standard one needs saying. */
export const standardClaudeWindow = (model: string, access: WindowAccess): number | undefined =>
  claudeWindow(model, access) === CLAUDE_WINDOW.standard ? CLAUDE_WINDOW.standard : undefined;

/** The version in the name of a GPT model, or 0. */
export const gptVersion = (model: string): number => Number(/^gpt-(\d(?:\.\d+)?)(?!\d)/.exec(model)?.[1] ?? 0);

/** On a ChatGPT sign-in, which gives less than the API does. As of Codex 0.177. */
export function chatGptWindow(model: string): number | undefined {
  if (/^gpt-6\.(1-sol|1-terra|2-sol)$/.test(model)) return CHATGPT_WINDOW.large;
  if (model.endsWith("-spark")) return 128_000;
  return gptVersion(model) >= 5 ? CHATGPT_WINDOW.standard : undefined;
}
