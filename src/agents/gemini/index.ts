import { defineAgent } from "../kit/define";
import { folderNamed } from "../kit/paths";
import { presetsIn } from "../kit/presets";
import { configFolder, history, recognise, roots, sessions, subagents, watched } from "./paths";
import { chatFormat, oldChatFormat } from "./reader";
import { windowRules } from "./window";

export const gemini = defineAgent({
  name: "gemini",
  label: "Gemini CLI",
  command: "gemini",
  compaction: { command: "/compress" },
  typicalFixedPrompt: 10_000,
  omitsRequests: true,
  formats: { chat: chatFormat, "old-chat": oldChatFormat },
  readerRevision: 2,
  roots,
  ownFolder: folderNamed(".gemini"),
  history,
  sessions,
  watched,
  recognise,
  subagents,
  windowRules,
  presets: presetsIn(".gemini", configFolder),
});
