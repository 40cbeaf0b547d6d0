import { basename, join } from "node:path";
import { ASSUMED_WINDOW } from "../../core/context/window";
import type { Agent } from "../kit/agent";
import { list, text } from "../kit/json";
import { markdownPresets } from "../kit/presets";
import { chatFormat, exportFormat, meterFormat } from "./chat";
import { cliMeterFormat } from "./cli-store";
import { link } from "./link";
import { companions, configFolder, LABEL, roots, sessions, subagents, transcriptFolders } from "./paths";
import { textFormat, transcriptFormat } from "./transcript";

export const cursor: Agent = {
  name: "cursor",
  label: LABEL,
  typicalFixedPrompt: 14_000,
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
  link,
  roots,
  sessions,
  companions,
  subagents,
  history: () => [],
  watched: (home, workspace) => transcriptFolders(home, workspace).map(({ folder }) => folder),
  presets: (home, projects) =>
    markdownPresets(home, [
      ...projects.map((project) => join(project, ".cursor/agents")),
      join(configFolder(home), "agents"),
    ]),

  // Cursor gives most models this window, whatever their makers allow.
  windowRules: () => ({ assumed: ASSUMED_WINDOW }),

  recognise(path, opening, home) {
    const source = { path, session: basename(path).replace(/\.\w+$/, "") };
    if (opening.some(({ role, message, type }) => role && message && !type)) return { ...source, format: "transcript" };
    if (text(opening[0]?.data?.composerId) && list(opening[0]?.bubbles).length) return { ...source, format: "export" };
    return path.endsWith(".txt") && /^\s*user:/.test(home.text(path) ?? "") ? { ...source, format: "text" } : undefined;
  },
};
