// What Codex records of its subscription's limits.
import { amount, count, type Json, text } from "../kit/json";
import { resetTimeIn } from "../kit/reset-time";
import type { Line } from "./state";

export function readRateLimits(limits: Json | undefined, { time, say }: Line): void {
  // Other ids are the separate allowances of single models, which are of use only with the model's name.
  const isShared = /^(codex)?$/.test(text(limits?.limit_id));
  const model = isShared ? undefined : modelNamed(text(limits?.limit_name));
  if (!isShared && !model) return;
  for (const limit of [limits?.primary, limits?.secondary]) {
    const minutes = count(limit?.window_minutes);
    const fromNow = amount(limit?.resets_in_seconds);
    const resetsAt = amount(limit?.resets_at) * 1000 || (fromNow && time + fromNow * 1000);
    const percent = amount(limit?.used_percent);
    if (minutes) say({ kind: "subscription-limit", minutes, percent, resetsAt, refused: percent >= 100, model });
  }
}

/** A refused request may bring no figures, and then only the error's words say when the limit resets. */
export function readRefusal(error: Json | undefined, { time, say }: Line): void {
  if (text(error?.codex_error_info) !== "usage_limit_exceeded") return;
  const words = text(error?.message);
  const model = modelNamed(/usage limit for (\S+)\. /.exec(words)?.[1] ?? "");
  const resetsAt = resetTimeIn(words, time) ?? 0;
  say({ kind: "subscription-limit", minutes: 0, percent: 100, resetsAt, refused: true, model });
}

const modelNamed = (name: string): string | undefined => name.toLowerCase() || undefined;
