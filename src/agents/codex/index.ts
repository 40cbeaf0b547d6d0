import { defineAgent } from "../kit/define";
import { presetsIn } from "../kit/presets";
import { link } from "./link";
import { configFolder, history, ownFolder, recognise, roots, sessions, sideSources, subagents, watched } from "./paths";
import { rolloutFormat, titlesFormat } from "./reader";
import { tomlPresets } from "./settings";
import { windowRules } from "./window";

export const codex = defineAgent({
  name: "codex",
  label: "Codex",
  command: "codex",
  compaction: { command: "/compact" },
  typicalFixedPrompt: 13_000,
  readerRevision: 3,
  // Its reader passes over copies.
  standsAlone: () => true,
  subscribedModels: /^(gpt-(?!oss)|codex-|o\d)/,
  formats: { rollout: rolloutFormat, titles: titlesFormat },
  roots,
  ownFolder,
  history,
  sessions,
  watched,
  recognise,
  sideSources,
  subagents,
  windowRules,
  presets: presetsIn(".codex", configFolder, tomlPresets),
  link,
});
