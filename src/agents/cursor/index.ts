import { ASSUMED_WINDOW } from "../../core/context/window";
import { defineAgent } from "../kit/define";
import { folderNamed } from "../kit/paths";
import { presetsIn } from "../kit/presets";
import { chatFormat, exportFormat, meterFormat } from "./chat";
import { LABEL } from "./chat-list";
import { cliMeterFormat } from "./cli-store";
import { link } from "./link";
import { configFolder, recognise, roots, sessions, sideSources, subagents, watched } from "./paths";
import { textFormat, transcriptFormat } from "./reader";

export const cursor = defineAgent({
  name: "cursor",
  label: LABEL,
  typicalFixedPrompt: 14_000,
  compaction: { command: "/summarize" },
  omitsToolResults: true,
  whyNoUsage: "it keeps no token counts on disk. Connect it, and its hook records them",
  formats: {
    transcript: transcriptFormat,
    text: textFormat,
    chat: chatFormat,
    export: exportFormat,
    meter: meterFormat,
    "cli-meter": cliMeterFormat,
  },
  roots,
  ownFolder: folderNamed(".cursor"),
  history: () => [],
  sessions,
  watched,
  recognise,
  sideSources,
  subagents,
  // Cursor gives most models this window, whatever their makers allow.
  windowRules: () => ({ assumed: ASSUMED_WINDOW }),
  presets: presetsIn(".cursor", configFolder),
  link,
});
