import { basename, join, resolve } from "node:path";
import type { Agent, HomeFolder, Source } from "../kit/agent";
import { count, entries, type Json, list, optional } from "../kit/json";
import { markdownPresets } from "../kit/presets";
import { usualWindow } from "../kit/windows";
import { sessionFormat } from "./reader";
import { listSessions, type SessionRow, V1, V2 } from "./tables";

const LABEL = "OpenCode";

const dataFolder = (home: HomeFolder): string =>
  join(home.env.XDG_DATA_HOME || join(home.path, ".local/share"), "opencode");
const configFolder = (home: HomeFolder): string =>
  join(home.env.XDG_CONFIG_HOME || join(home.path, ".config"), "opencode");

const databases = (home: HomeFolder): string[] =>
  home.env.OPENCODE_DB
    ? [resolve(dataFolder(home), home.env.OPENCODE_DB)]
    : home.files(dataFolder(home)).filter((path) => /^opencode(-.+)?\.db$/.test(basename(path)));

type Listed = Source & Pick<SessionRow, "parent">;

function listed(home: HomeFolder, paths = databases(home)): Listed[] {
  return paths.flatMap((path) => home.query(path, LABEL, listSessions)?.map((row) => ({ ...row, path })) ?? []);
}

/** The project's settings come before the user's. */
const configurations = (home: HomeFolder, projects: string[]): Json[] =>
  list(
    [...projects, configFolder(home)].flatMap((folder) =>
      ["opencode.jsonc", "opencode.json"].map((name) => home.json(join(folder, name))),
    ),
  );

export const opencode: Agent = {
  name: "opencode",
  label: LABEL,
  command: "opencode",
  typicalFixedPrompt: 7500,
  formats: { v1: sessionFormat(V1), v2: sessionFormat(V2) },
  roots: (home) => [...(home.env.OPENCODE_DB ? databases(home) : []), dataFolder(home)],
  history: listed,
  sessions: (home, workspace) => listed(home).filter(({ parent, cwd }) => !parent && workspace.contains(cwd)),
  watched: (home) => [dataFolder(home)],
  recognise: (path, _, home) => (path.endsWith(".db") ? listed(home, [path]).find(({ parent }) => !parent) : undefined),

  subagents(main, home) {
    const all = listed(home, [main.path]);
    const family = new Set([main.session]);
    for (const id of family) for (const { session, parent } of all) if (parent === id) family.add(session);
    return all
      .filter(({ session }) => session !== main.session && family.has(session))
      .map((child) => ({ ...child, thread: child.session }));
  },

  presets(home, projects) {
    const folders = [...projects.map((project) => join(project, ".opencode")), configFolder(home)];
    const configured = configurations(home, projects).flatMap(({ agent }) => entries(agent));
    return [
      ...markdownPresets(
        home,
        folders.flatMap((folder) => [join(folder, "agent"), join(folder, "agents")]),
      ),
      ...configured.map(([name, { model }]) => ({ name, model: optional(model), changedAt: 0 })),
    ];
  },

  windowRules({ model, cwd }, home) {
    const providers = configurations(home, cwd ? [cwd] : []).flatMap(({ provider }) => entries(provider));
    return {
      configured: providers.map(([, { models }]) => count(models?.[model]?.limit?.context)).find(Boolean),
      listed: usualWindow(model),
    };
  },
};
