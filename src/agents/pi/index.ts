// Selesai is built on pi, and writes the same files under its own name.

import { join } from "node:path";
import type { Agent, Host } from "../agent";
import { count, entries, list, text } from "../json";
import { markdownPresets } from "../presets";
import { usualWindow } from "../windows";
import { linkOf } from "./link";
import { headerOf, projectFolders, sessionFiles, sessions, subagents } from "./paths";
import { sessionFormat } from "./reader";

const RESERVED_TOKENS = 16_384;

function piLike(name: string, label: string, typicalFixedPrompt: number): Agent {
  const variable = (host: Host, suffix: string): string | undefined =>
    host.env[`${name.toUpperCase()}_CODING_AGENT_${suffix}`];
  const configFolder = (host: Host): string => variable(host, "DIR") || join(host.home, `.${name}`, "agent");
  const roots = (host: Host): string[] => {
    const moved =
      variable(host, "SESSION_DIR") ||
      text(host.json(join(configFolder(host), "settings.json"))?.sessionDir).replace(/^~/, host.home);
    return [...(moved ? [moved] : []), join(configFolder(host), "sessions")];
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
    history: (host) =>
      roots(host)
        .flatMap((root) => sessionFiles(host, root, 6))
        .map((path) => ({ format: "session", path, session: "" })),
    sessions: (host, workspace) => sessions(host, workspace, roots(host)),
    watched: (host, workspace) => projectFolders(host, workspace, roots(host)),
    presets: (host, projects) =>
      markdownPresets(host, [
        ...projects.map((project) => join(project, `.${name}/agents`)),
        join(configFolder(host), "agents"),
      ]),

    recognise(path, [first]) {
      const header = first && headerOf(first);
      const writer = /[\\/]\.selesai[\\/]/.test(path) ? "selesai" : "pi";
      return header && writer === name ? { format: "session", path, session: header.id } : undefined;
    },

    windowRules({ model, cwd }, host) {
      const providers = entries(host.json(join(configFolder(host), "models.json"))?.providers);
      const described = providers.flatMap(([, { modelOverrides, models }]) => [
        modelOverrides?.[model],
        list(models).find(({ id }) => text(id) === model),
      ]);
      const folders = [...(cwd ? [join(cwd, `.${name}`)] : []), configFolder(host)];
      const compaction = Object.assign(
        {},
        ...folders.reverse().map((folder) => host.json(join(folder, "settings.json"))?.compaction),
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
