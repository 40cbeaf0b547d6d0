import { dirname, join } from "node:path";
import type { Agent } from "../kit/agent";
import { isTrue, text } from "../kit/json";
import { markdownPresets } from "../kit/presets";
import { link } from "./link";
import { configFolder, history, mainSource, projectFolders, roots, sessions, subagentFolder, subagents } from "./paths";
import { launchFormat, transcriptFormat } from "./reader";
import { windowRules } from "./window";

export const claudeCode: Agent = {
  name: "claude-code",
  label: "Claude Code",
  command: "claude",
  typicalFixedPrompt: 21_000,
  formats: { transcript: transcriptFormat(true), subagent: transcriptFormat(false), launch: launchFormat },
  link,
  roots,
  history,
  sessions,
  subagents,
  windowRules,
  watched: (home, workspace, followed) => [
    ...roots(home),
    ...projectFolders(home, workspace),
    ...followed.map(subagentFolder),
  ],
  presets: (home, projects) =>
    markdownPresets(home, [
      ...projects.map((project) => join(project, ".claude/agents")),
      join(configFolder(home), "agents"),
    ]),
  memoryFolder: (main) => join(dirname(main.path), "memory"),
  recognise(path, opening) {
    const turns = opening.filter((record) => /^(user|assistant)$/.test(text(record.type)) && record.message);
    const bookkeeping = /^(summary|file-history-snapshot|queue-operation|api-request.*|permission-mode|progress)$/;
    if (!turns.length && !opening.some((record) => bookkeeping.test(text(record.type)))) return undefined;
    const isSubagent = turns.length > 0 && turns.every((record) => isTrue(record.isSidechain));
    return { ...mainSource(path), ...(isSubagent && { format: "subagent" }) };
  },
};
