import { basename, join } from "node:path";
import { parse } from "smol-toml";
import type { Agent, HomeFolder } from "../kit/agent";
import { count, type Json, optional } from "../kit/json";
import { link } from "./link";
import { configFolder, headerOf, history, namedSource, roots, sessions, subagents, todaysFolder } from "./paths";
import { rolloutFormat, titlesFormat } from "./reader";

/** Codex takes this much off both the tokens and the window before it computes its percentage. */
const BASELINE_TOKENS = 12_000;
/** It calls 95% of the model's window its window, and compacts at 90%. */
const USABLE_SHARE = 0.95;
const COMPACT_SHARE = 0.9;
const USUAL_WINDOW = 272_000;

function readToml(home: HomeFolder, path: string): Json {
  try {
    return parse(home.text(path) ?? "") as unknown as Json;
  } catch {
    return {};
  }
}

export const codex: Agent = {
  name: "codex",
  label: "Codex",
  command: "codex",
  typicalFixedPrompt: 13_000,
  formats: { rollout: rolloutFormat, titles: titlesFormat },
  link,
  roots,
  history,
  sessions,
  subagents,
  watched: (home) => [todaysFolder(home)],
  companions: (main, home) => [
    { format: "titles", path: join(configFolder(home), "session_index.jsonl"), session: main.session },
  ],
  recognise(path, opening, home) {
    const header = opening.map(headerOf).find(Boolean);
    if (header) return namedSource(path, header, home);
    return opening.some((record) => record.payload && record.timestamp)
      ? { format: "rollout", path, session: basename(path) }
      : undefined;
  },
  windowRules({ model }, home) {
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
  },
  presets(home, projects) {
    const folders = [...projects.map((project) => join(project, ".codex/agents")), join(configFolder(home), "agents")];
    const paths = folders.flatMap((folder) => home.files(folder)).filter((path) => path.endsWith(".toml"));
    return paths.map((path) => {
      const { name, model, model_reasoning_effort: effort } = readToml(home, path);
      return {
        name: optional(name) ?? basename(path, ".toml"),
        model: optional(model),
        effort: optional(effort),
        changedAt: home.changedAt(path),
      };
    });
  },
};
