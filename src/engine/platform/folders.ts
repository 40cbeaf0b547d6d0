// Where things are on each platform.
import { join, resolve } from "node:path";
import type { SystemPlaces } from "../../agents/kit/agent";
import { system, type Variables } from "./system";

export const homeFolder = (env: Variables): string =>
  env[system().homeVariable] || process.getBuiltinModule("node:os").homedir();

export const leewayFolder = (env: Variables): string =>
  env.LEEWAY_HOME ? resolve(env.LEEWAY_HOME) : system().leewayFolder(homeFolder(env), env);

/** `LEEWAY_SYSTEM_ROOT` stands in for the root of the file system, and has Linux's layout on every platform. */
export function systemFolder(places: SystemPlaces, { LEEWAY_SYSTEM_ROOT }: Variables): string {
  if (LEEWAY_SYSTEM_ROOT) return join(LEEWAY_SYSTEM_ROOT, places.linux);
  return places[system().name];
}

const DESKTOP_EDITORS = ["Code", "Code - Insiders", "VSCodium", "Cursor", "Windsurf"];
const SERVER_EDITORS = [
  ".vscode-server/data",
  ".vscode-server-insiders/data",
  ".cursor-server/data",
  ".local/share/code-server",
];

/** All platforms' places are tried, because an extra folder can be another system's home. */
export function editorUserFolders(home: string, env: Variables): string[] {
  const parents = [
    env.XDG_CONFIG_HOME || join(home, ".config"),
    join(home, "Library/Application Support"),
    env.APPDATA || join(home, "AppData/Roaming"),
  ];
  const desktop = parents.flatMap((parent) => DESKTOP_EDITORS.map((editor) => join(parent, editor, "User")));
  return [...desktop, ...SERVER_EDITORS.map((editor) => join(home, editor, "User"))];
}
