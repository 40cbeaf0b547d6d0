import { ClaudeLog } from "./claude";
import { Home } from "./home";

export const MINUTE = 60_000;

/** Opus 4.6 with a million tokens lists $5 for input, $0.50 for a cache read and $10 for a one-hour write. */
export function longSession(context, { home = new Home(), id = undefined, model = "claude-opus-4-6[1m]" } = {}) {
  const log = Object.assign(new ClaudeLog(home, id), { model });
  return log.turn("Fix the cart", 37_000).turn("Now the tax", context);
}

export function after(log, minutes, question = {}) {
  const path = log.save();
  log.home.now = log.time + minutes * MINUTE;
  return log.home.look(path, question);
}
