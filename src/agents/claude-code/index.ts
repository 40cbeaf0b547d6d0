import { defineAgent } from "../kit/define";
import { presetsIn } from "../kit/presets";
import { link } from "./link";
import {
  configFolder,
  history,
  memoryFolder,
  ownFolder,
  recognise,
  roots,
  sessions,
  subagents,
  watched,
} from "./paths";
import { launchFormat, transcriptFormat } from "./reader";
import type { State } from "./state";
import { windowRules } from "./window";

export const claudeCode = defineAgent({
  name: "claude-code",
  label: "Claude Code",
  command: "claude",
  compaction: { command: "/compact", takesFocus: true },
  typicalFixedPrompt: 21_000,
  readerRevision: 4,
  standsAlone: (state) => !(state as State | undefined)?.hasCopies,
  subscribedModels: /^claude-/,
  formats: { transcript: transcriptFormat(true), subagent: transcriptFormat(false), launch: launchFormat },
  roots,
  ownFolder,
  history,
  sessions,
  watched,
  recognise,
  subagents,
  memoryFolder,
  windowRules,
  presets: presetsIn(".claude", configFolder),
  link,
});
