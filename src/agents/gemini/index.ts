import { join } from "node:path";
import type { Agent } from "../kit/agent";
import { amount } from "../kit/json";
import { markdownPresets } from "../kit/presets";
import { chatFolders, configFolder, history, roots, sessions, sourceAt, subagentFolder, subagents } from "./paths";
import { chatFormat, oldChatFormat } from "./reader";

const WINDOWS = { usual: 1_048_576, gemma: 256_000 };
const COMPRESSION_THRESHOLD = 0.5;

export const gemini: Agent = {
  name: "gemini",
  label: "Gemini CLI",
  command: "gemini",
  typicalFixedPrompt: 10_000,
  formats: { chat: chatFormat, "old-chat": oldChatFormat },
  roots,
  history,
  sessions,
  subagents,
  watched: (home, workspace, followed) => [
    ...roots(home),
    ...chatFolders(home, workspace),
    ...followed.map(subagentFolder),
  ],
  presets: (home, projects) =>
    markdownPresets(home, [
      ...projects.map((project) => join(project, ".gemini/agents")),
      join(configFolder(home), "agents"),
    ]),

  recognise(path, [header], home) {
    if (!header?.sessionId || !header.projectHash) return undefined;
    return { ...sourceAt(path, home), format: header.messages ? "old-chat" : "chat" };
  },

  windowRules({ model, cwd }, home) {
    const folders = [...(cwd ? [join(cwd, ".gemini")] : []), configFolder(home)];
    const threshold = folders
      .map((folder) => amount(home.json(join(folder, "settings.json"))?.model?.compressionThreshold))
      .find(Boolean);
    return {
      listed: model.startsWith("gemma-4") ? WINDOWS.gemma : WINDOWS.usual,
      compactsAt: (window) => window * (threshold ?? COMPRESSION_THRESHOLD),
    };
  },
};
