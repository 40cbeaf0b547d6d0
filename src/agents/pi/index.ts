// Selesai is built on pi, and writes the same files under its own name.

import { join } from "node:path";
import type { Agent, HomeFolder } from "../kit/agent";
import { count, entries, list, text } from "../kit/json";
import { markdownPresets } from "../kit/presets";
import { usualWindow } from "../kit/windows";
import { linkOf } from "./link";
import { headerOf, projectFolders, sessionFiles, sessions, subagents } from "./paths";
import { sessionFormat } from "./reader";

const RESERVED_TOKENS = 16_384;

function piLike(name: string, label: string, typicalFixedPrompt: number): Agent {
  const variable = (home: HomeFolder, suffix: string): string | undefined =>
    home.env[`${name.toUpperCase()}_CODING_AGENT_${suffix}`];
  const configFolder = (home: HomeFolder): string => variable(home, "DIR") || join(home.path, `.${name}`, "agent");
  const roots = (home: HomeFolder): string[] => {
    const moved =
      variable(home, "SESSION_DIR") ||
      text(home.json(join(configFolder(home), "settings.json"))?.sessionDir).replace(/^~/, home.path);
    return [...(moved ? [moved] : []), join(configFolder(home), "sessions")];
  };

  return {
    name,
    label,
    command: name,
    typicalFixedPrompt,
    formats: { session: sessionFormat },
    link: linkOf(name, configFolder),
    roots,
    subagents,
    history: (home) =>
      roots(home)
        .flatMap((root) => sessionFiles(home, root, 6))
        .map((path) => ({ format: "session", path, session: "" })),
    sessions: (home, workspace) => sessions(home, workspace, roots(home)),
    watched: (home, workspace) => projectFolders(home, workspace, roots(home)),
    presets: (home, projects) =>
      markdownPresets(home, [
        ...projects.map((project) => join(project, `.${name}/agents`)),
        join(configFolder(home), "agents"),
      ]),

    recognise(path, [first]) {
      const header = first && headerOf(first);
      const writer = /[\\/]\.selesai[\\/]/.test(path) ? "selesai" : "pi";
      return header && writer === name ? { format: "session", path, session: header.id } : undefined;
    },

    windowRules({ model, cwd }, home) {
      const providers = entries(home.json(join(configFolder(home), "models.json"))?.providers);
      const described = providers.flatMap(([, { modelOverrides, models }]) => [
        modelOverrides?.[model],
        list(models).find(({ id }) => text(id) === model),
      ]);
      const folders = [...(cwd ? [join(cwd, `.${name}`)] : []), configFolder(home)];
      const compaction = Object.assign(
        {},
        ...folders.reverse().map((folder) => home.json(join(folder, "settings.json"))?.compaction),
      );
      return {
        configured: described.map((each) => count(each?.contextWindow)).find(Boolean),
        listed: usualWindow(model),
        compactsAt: (window) =>
          compaction.enabled === false ? undefined : window - (count(compaction.reserveTokens) || RESERVED_TOKENS),
      };
    },
  };
}

export const pi = piLike("pi", "pi", 2000);
export const selesai = piLike("selesai", "Selesai", 10_000);
