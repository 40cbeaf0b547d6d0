import { basename, join } from "node:path";
import { ASSUMED_WINDOW } from "../../core/budget/window";
import type { Agent } from "../agent";
import { list, text } from "../json";
import { markdownPresets } from "../presets";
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
  watched: (host, workspace) => transcriptFolders(host, workspace).map(({ folder }) => folder),
  presets: (host, projects) =>
    markdownPresets(host, [
      ...projects.map((project) => join(project, ".cursor/agents")),
      join(configFolder(host), "agents"),
    ]),

  // Cursor gives most models this window, whatever their makers allow.
  windowRules: () => ({ assumed: ASSUMED_WINDOW }),

  recognise(path, opening, host) {
    const source = { path, session: basename(path).replace(/\.\w+$/, "") };
    if (opening.some(({ role, message, type }) => role && message && !type)) return { ...source, format: "transcript" };
    if (text(opening[0]?.data?.composerId) && list(opening[0]?.bubbles).length) return { ...source, format: "export" };
    return path.endsWith(".txt") && /^\s*user:/.test(host.text(path) ?? "") ? { ...source, format: "text" } : undefined;
  },
};
