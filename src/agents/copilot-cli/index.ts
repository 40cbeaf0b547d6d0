import { defineAgent } from "../kit/define";
import { presetsIn } from "../kit/presets";
import { configFolder, history, ownFolder, recognise, roots, sessions, sideSources } from "./paths";
import { eventsFormat } from "./reader";
import { storeFormat } from "./store";
import { windowRules } from "./window";

export const copilotCli = defineAgent({
  name: "copilot-cli",
  label: "Copilot CLI",
  command: "copilot",
  compaction: { command: "/compact" },
  typicalFixedPrompt: 12_000,
  formats: { events: eventsFormat, store: storeFormat },
  readerRevision: 3,
  roots,
  ownFolder,
  history,
  sessions,
  recognise,
  sideSources,
  windowRules,
  presets: presetsIn(".github", configFolder),
});
