// Which Claude models have which window.
import { familyOf } from "../../core/estimate/family";

export const CLAUDE_WINDOW = { standard: 200_000, large: 1_000_000 };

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
