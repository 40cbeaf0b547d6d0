import { defineAgent } from "../kit/define";
import { history, LABEL, ownFolder, recognise, roots, sessions, subagents, watched } from "./paths";
import { filesFormat, sessionFormat } from "./reader";
import { presets } from "./settings";
import { V1, V2 } from "./tables";
import { windowRules } from "./window";

export const opencode = defineAgent({
  name: "opencode",
  label: LABEL,
  command: "opencode",
  compaction: { command: "/compact" },
  typicalFixedPrompt: 7500,
  readerRevision: 3,
  formats: { v1: sessionFormat(V1), v2: sessionFormat(V2), files: filesFormat },
  roots,
  ownFolder,
  history,
  sessions,
  watched,
  recognise,
  subagents,
  windowRules,
  presets,
});
