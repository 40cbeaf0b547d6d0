import { join } from "node:path";
import type { WindowRules } from "../../core/session/window-rules";
import type { HomeFolder, SessionFacts } from "../kit/agent";
import { count, list, text } from "../kit/json";
import { CHATGPT_WINDOW, chatGptWindow } from "../kit/windows";
import { configFolder } from "./paths";
import { configurations } from "./settings";

/** Codex takes this much off both the tokens and the window before it computes its percentage. */
const BASELINE_TOKENS = 12_000;
/** It calls 95% of the model's window its window, and compacts at 90%. */
const USABLE_SHARE = 0.95;
const COMPACT_SHARE = 0.9;

const usable = (window = 0): number | undefined => Math.round(window * USABLE_SHARE) || undefined;

export function windowRules({ model, cwd, reportsWindow }: SessionFacts, home: HomeFolder): WindowRules {
  const layers = configurations(home, cwd);
  const setting = (name: string): number | undefined => layers.map((layer) => count(layer[name])).find(Boolean);
  // The catalog holds every model's instructions, which is too much to parse for a figure that the log has.
  const catalog = reportsWindow ? undefined : home.json(join(configFolder(home), "models_cache.json"));
  const described = list(catalog?.models).find(({ slug }) => text(slug) === model);
  const configured = setting("model_context_window");
  return {
    configured: usable(configured && Math.min(configured, count(described?.max_context_window) || configured)),
    listed: usable(count(described?.context_window) || chatGptWindow(model)),
    assumed: usable(CHATGPT_WINDOW.standard),
    offset: BASELINE_TOKENS,
    usableShare: USABLE_SHARE,
    compactsAt: (window) =>
      Math.min(
        setting("model_auto_compact_token_limit") ?? window,
        // Early releases reported the whole window.
        (window === CHATGPT_WINDOW.standard ? window : window / USABLE_SHARE) * COMPACT_SHARE,
      ),
  };
}
