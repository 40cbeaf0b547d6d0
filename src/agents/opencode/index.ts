import { basename, join, resolve } from "node:path";
import type { Agent, Host, Source } from "../agent";
import { count, entries, type Json, list, optional } from "../json";
import { markdownPresets } from "../presets";
import { usualWindow } from "../windows";
import { sessionFormat } from "./reader";
import { listSessions, type SessionRow, V1, V2 } from "./tables";

const LABEL = "OpenCode";

const dataFolder = (host: Host): string => join(host.env.XDG_DATA_HOME || join(host.home, ".local/share"), "opencode");
const configFolder = (host: Host): string => join(host.env.XDG_CONFIG_HOME || join(host.home, ".config"), "opencode");

const databases = (host: Host): string[] =>
  host.env.OPENCODE_DB
    ? [resolve(dataFolder(host), host.env.OPENCODE_DB)]
    : host.files(dataFolder(host)).filter((path) => /^opencode(-.+)?\.db$/.test(basename(path)));

type Listed = Source & Pick<SessionRow, "parent">;

function listed(host: Host, paths = databases(host)): Listed[] {
  return paths.flatMap((path) => host.query(path, LABEL, listSessions)?.map((row) => ({ ...row, path })) ?? []);
}

/** The project's settings come before the user's. */
const configurations = (host: Host, projects: string[]): Json[] =>
  list(
    [...projects, configFolder(host)].flatMap((folder) =>
      ["opencode.jsonc", "opencode.json"].map((name) => host.json(join(folder, name))),
    ),
  );

export const opencode: Agent = {
  name: "opencode",
  label: LABEL,
  command: "opencode",
  typicalFixedPrompt: 7500,
  formats: { v1: sessionFormat(V1), v2: sessionFormat(V2) },
  roots: (host) => [...(host.env.OPENCODE_DB ? databases(host) : []), dataFolder(host)],
  history: listed,
  sessions: (host, workspace) => listed(host).filter(({ parent, cwd }) => !parent && workspace.contains(cwd)),
  watched: (host) => [dataFolder(host)],
  recognise: (path, _, host) => (path.endsWith(".db") ? listed(host, [path]).find(({ parent }) => !parent) : undefined),

  subagents(main, host) {
    const all = listed(host, [main.path]);
    const family = new Set([main.session]);
    for (const id of family) for (const { session, parent } of all) if (parent === id) family.add(session);
    return all
      .filter(({ session }) => session !== main.session && family.has(session))
      .map((child) => ({ ...child, thread: child.session }));
  },

  presets(host, projects) {
    const folders = [...projects.map((project) => join(project, ".opencode")), configFolder(host)];
    const configured = configurations(host, projects).flatMap(({ agent }) => entries(agent));
    return [
      ...markdownPresets(
        host,
        folders.flatMap((folder) => [join(folder, "agent"), join(folder, "agents")]),
      ),
      ...configured.map(([name, { model }]) => ({ name, model: optional(model), changedAt: 0 })),
    ];
  },

  windowRules({ model, cwd }, host) {
    const providers = configurations(host, cwd ? [cwd] : []).flatMap(({ provider }) => entries(provider));
    return {
      configured: providers.map(([, { models }]) => count(models?.[model]?.limit?.context)).find(Boolean),
      listed: usualWindow(model),
    };
  },
};
