import { join } from "node:path";
import type { Agent } from "../agent";
import { amount } from "../json";
import { markdownPresets } from "../presets";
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
  watched: (host, workspace, followed) => [
    ...roots(host),
    ...chatFolders(host, workspace),
    ...followed.map(subagentFolder),
  ],
  presets: (host, projects) =>
    markdownPresets(host, [
      ...projects.map((project) => join(project, ".gemini/agents")),
      join(configFolder(host), "agents"),
    ]),

  recognise(path, [header], host) {
    if (!header?.sessionId || !header.projectHash) return undefined;
    return { ...sourceAt(path, host), format: header.messages ? "old-chat" : "chat" };
  },

  windowRules({ model, cwd }, host) {
    const folders = [...(cwd ? [join(cwd, ".gemini")] : []), configFolder(host)];
    const threshold = folders
      .map((folder) => amount(host.json(join(folder, "settings.json"))?.model?.compressionThreshold))
      .find(Boolean);
    return {
      listed: model.startsWith("gemma-4") ? WINDOWS.gemma : WINDOWS.usual,
      compactsAt: (window) => window * (threshold ?? COMPRESSION_THRESHOLD),
    };
  },
};
