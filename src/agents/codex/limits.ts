// What Codex records of its subscription's limits.
import { amount, count, type Json, text } from "../kit/json";
import type { Line } from "./state";

export function readRateLimits(limits: Json | undefined, { time, say }: Line): void {
  // Other ids are the separate allowances of single models.
  if (!/^(codex)?$/.test(text(limits?.limit_id))) return;
  for (const limit of [limits?.primary, limits?.secondary]) {
    const minutes = count(limit?.window_minutes);
    const fromNow = amount(limit?.resets_in_seconds);
    const resetsAt = amount(limit?.resets_at) * 1000 || (fromNow && time + fromNow * 1000);
    const percent = amount(limit?.used_percent);
    if (minutes) say({ kind: "subscription-limit", minutes, percent, resetsAt, refused: percent >= 100 });
  }
}
