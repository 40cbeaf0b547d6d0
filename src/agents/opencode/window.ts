import { join } from "node:path";
import type { WindowRules } from "../../core/session/window-rules";
import type { HomeFolder, SessionFacts } from "../kit/agent";
import { count, entries, type Json } from "../kit/json";
import { projectFolders } from "../kit/project-folders";
import { claudeWindow, gptVersion } from "../kit/windows";
import { configurations } from "./settings";

/** On a ChatGPT sign-in, OpenCode lowers the windows of GPT-5.5 and later to this. */
const SIGNED_IN_WINDOW = 400_000;

export function windowRules({ model, provider, cwd, isBilled }: SessionFacts, home: HomeFolder): WindowRules {
  const windowIn = (providers: Json | undefined): number | undefined =>
    entries(providers)
      .map(([id, { models }]) => (!provider || id === provider ? count(models?.[model]?.limit?.context) : 0))
      .find(Boolean);
  const configured = configurations(home, projectFolders(home, cwd))
    .map((each) => windowIn(each.provider))
    .find(Boolean);
  if (configured) return { configured };
  // Only the credentials name the sign-in, but under it OpenCode logs no cost.
  if (provider === "openai" && !isBilled && gptVersion(model) >= 5.5) return { assumed: SIGNED_IN_WINDOW };
  return { listed: (provider && windowIn(home.json(catalogFile(home)))) || claudeWindow(model, "api-default") };
}

const catalogFile = ({ env, path }: HomeFolder): string =>
  env.OPENCODE_MODELS_PATH || join(env.XDG_CACHE_HOME || join(path, ".cache"), "opencode/models.json");
