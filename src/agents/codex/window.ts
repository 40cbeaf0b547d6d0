import { join } from "node:path";
import type { WindowRules } from "../../core/session/window-rules";
import type { HomeFolder, SessionFacts } from "../kit/agent";
import { count } from "../kit/json";
import { configFolder } from "./paths";
import { readToml } from "./settings";

/** Codex takes this much off both the tokens and the window before it computes its percentage. */
const BASELINE_TOKENS = 12_000;
/** It calls 95% of the model's window its window, and compacts at 90%. */
const USABLE_SHARE = 0.95;
const COMPACT_SHARE = 0.9;
const USUAL_WINDOW = 272_000;

export function windowRules({ model }: SessionFacts, home: HomeFolder): WindowRules {
  const config = readToml(home, join(configFolder(home), "config.toml"));
  const compactLimit = count(config.model_auto_compact_token_limit) || Number.POSITIVE_INFINITY;
  return {
    configured: Math.round(count(config.model_context_window) * USABLE_SHARE),
    listed: /^gpt-[56]/.test(model) ? USUAL_WINDOW * USABLE_SHARE : undefined,
    offset: BASELINE_TOKENS,
    usableShare: USABLE_SHARE,
    compactsAt: (window) =>
      Math.min(compactLimit, (window === USUAL_WINDOW ? window : window / USABLE_SHARE) * COMPACT_SHARE),
  };
}
