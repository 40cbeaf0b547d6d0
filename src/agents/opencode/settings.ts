import { join } from "node:path";
import type { Preset } from "../../core/dispatch/vocabulary";
import type { HomeFolder } from "../kit/agent";
import type { Json } from "../kit/json";
import { entries, list, optional, parseJson } from "../kit/json";
import { settingsFolders } from "../kit/paths";
import { markdownPresets } from "../kit/presets";
import { configFolder } from "./paths";

/** The project's settings come before the user's. */
export const configurations = (home: HomeFolder, projects: string[]): Json[] =>
  list([
    parseJson(home.env.OPENCODE_CONFIG_CONTENT),
    ...filesIn(home, [home.env.OPENCODE_CONFIG_DIR, ...projects.map((each) => join(each, ".opencode")), ...projects]),
    home.env.OPENCODE_CONFIG ? home.json(home.env.OPENCODE_CONFIG) : undefined,
    ...filesIn(home, [configFolder(home)]),
    home.json(join(configFolder(home), "config.json")),
  ]);

const filesIn = (home: HomeFolder, folders: (string | undefined)[]): (Json | undefined)[] =>
  folders.flatMap((folder) =>
    folder ? ["opencode.jsonc", "opencode.json"].map((name) => home.json(join(folder, name))) : [],
  );

export function presets(home: HomeFolder, projects: string[]): Preset[] {
  const folders = settingsFolders(projects, ".opencode", configFolder(home));
  const configured = configurations(home, projects).flatMap(({ agent }) => entries(agent));
  return [
    ...markdownPresets(
      home,
      folders.flatMap((folder) => [join(folder, "agent"), join(folder, "agents")]),
    ),
    ...configured.map(([name, { model }]) => ({ name, model: optional(model), changedAt: 0 })),
  ];
}
