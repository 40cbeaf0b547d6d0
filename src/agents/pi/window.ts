import { join } from "node:path";
import type { WindowRules } from "../../core/session/window-rules";
import type { HomeFolder, SessionFacts } from "../kit/agent";
import { count, entries, type Json, list, text } from "../kit/json";
import { settingsFolders } from "../kit/paths";
import { plainJson, relaxedJson } from "../kit/settings-text";
import { CHATGPT_WINDOW, chatGptWindow, claudeWindow, gptVersion } from "../kit/windows";
import { configFolder } from "./paths";

const RESERVED_TOKENS = 16_384;
/** For a model that the user defined without a window. */
const CUSTOM_WINDOW = 128_000;
const MAKERS = ["anthropic", "openai", "openai-codex"];
const OPENAI_WINDOW = { earlier: 400_000, whole: 1_050_000 };

export function windowRules(name: string, { model, provider, cwd }: SessionFacts, home: HomeFolder): WindowRules {
  const folder = configFolder(name, home);
  const ofProvider = (providers: Json | undefined): Json[] =>
    entries(providers).flatMap(([id, each]) => (!provider || id === provider ? [each] : []));
  const modelIn = (providers: Json[]): Json | undefined =>
    providers.flatMap(({ models }) => list(models)).find(({ id }) => text(id) === model);

  const own = ofProvider(home.settings(join(folder, "models.json"), relaxedJson)?.providers);
  const overridden = own.map(({ modelOverrides }) => count(modelOverrides?.[model]?.contextWindow)).find(Boolean);
  const defined = modelIn(own);
  const fetched = modelIn(ofProvider(home.json(join(folder, "models-store.json"))));
  const compaction = list(
    settingsFolders([cwd], `.${name}`, folder).map(
      (each) => home.settings(join(each, "settings.json"), plainJson)?.compaction,
    ),
  );
  const isEnabled = compaction.map(({ enabled }): unknown => enabled).find((value) => value !== undefined) !== false;
  const reserved = [...compaction.map(({ modelOverrides }) => modelOverrides?.[`${provider}/${model}`]), ...compaction]
    .map((each) => count(each?.reserveTokens))
    .find(Boolean);
  const builtIn = builtInWindow(provider, model);
  const isFromMaker = !provider || MAKERS.includes(provider);
  return {
    configured: overridden ?? (defined && (count(defined.contextWindow) || CUSTOM_WINDOW)),
    listed: count(fetched?.contextWindow) || (isFromMaker ? builtIn : undefined),
    // A reseller may give a model another window than its maker does.
    assumed: isFromMaker ? undefined : builtIn,
    compactsAt: (window) => (isEnabled ? window - (reserved ?? RESERVED_TOKENS) : undefined),
  };
}

/** Where pi's own catalog, as of 1.12, differs from a general one or is newer. */
function builtInWindow(provider: string | undefined, model: string): number | undefined {
  if (provider === "openai-codex") return chatGptWindow(model);
  if (gptVersion(model) < 5) return claudeWindow(model, "api-default");
  if (gptVersion(model) < 5.4 || /-(mini|nano)$/.test(model))
    return model.includes("-chat") ? undefined : OPENAI_WINDOW.earlier;
  // On OpenAI's own API, pi stops where the price rises.
  return provider === "openai" && !/-(pro|healthcare|cyber)$/.test(model)
    ? CHATGPT_WINDOW.standard
    : OPENAI_WINDOW.whole;
}
