import { join } from "node:path";
import type { Preset } from "../../core/dispatch/vocabulary";
import type { HomeFolder } from "../kit/agent";
import { lacksEditTool } from "../kit/edit-tools";
import type { Json } from "../kit/json";
import { entries, list, optional, parseJson } from "../kit/json";
import { settingsFolders } from "../kit/paths";
import { markdownPresets } from "../kit/presets";
import { relaxedJson } from "../kit/settings-text";
import { configFolder } from "./paths";

/** The project's settings come before the user's. */
function settingsFiles(home: HomeFolder, projects: string[]): string[] {
  const filesIn = (folders: (string | undefined)[]): string[] =>
    folders.flatMap((folder) => (folder ? ["opencode.jsonc", "opencode.json"].map((name) => join(folder, name)) : []));
  const { OPENCODE_CONFIG, OPENCODE_CONFIG_DIR } = home.env;
  return [
    ...filesIn([OPENCODE_CONFIG_DIR, ...projects.map((each) => join(each, ".opencode")), ...projects]),
    ...(OPENCODE_CONFIG ? [OPENCODE_CONFIG] : []),
    ...filesIn([configFolder(home)]),
    join(configFolder(home), "config.json"),
  ];
}

export const configurations = (home: HomeFolder, projects: string[]): Json[] =>
  list([
    parseJson(home.env.OPENCODE_CONFIG_CONTENT),
    ...settingsFiles(home, projects).map((path) => home.settings(path, relaxedJson)),
  ]);

export function presets(home: HomeFolder, projects: string[]): Preset[] {
  const folders = settingsFolders(projects, ".opencode", configFolder(home));
  const configured = settingsFiles(home, projects).flatMap((path) =>
    entries(home.settings(path, relaxedJson)?.agent).map(([name, fields]) => ({
      name,
      model: optional(fields.model),
      readOnly: lacksEditTool((field) => fields[field]),
      changedAt: home.changedAt(path),
    })),
  );
  return [
    ...markdownPresets(
      home,
      folders.flatMap((folder) => [join(folder, "agent"), join(folder, "agents")]),
    ),
    ...configured,
  ];
}
