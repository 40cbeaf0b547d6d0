// Where things are on each platform.
import { join, resolve } from "node:path";
import type { SystemPlaces } from "../../agents/kit/agent";

export type Variables = Record<string, string | undefined>;

export const homeFolder = (env: Variables): string =>
  (process.platform === "win32" ? env.USERPROFILE : env.HOME) || process.getBuiltinModule("node:os").homedir();

export function leewayFolder(env: Variables): string {
  const home = homeFolder(env);
  if (env.LEEWAY_HOME) return resolve(env.LEEWAY_HOME);
  if (process.platform === "darwin") return join(home, "Library/Application Support/Leeway");
  if (process.platform === "win32") return join(env.LOCALAPPDATA || join(home, "AppData/Local"), "Leeway");
  return join(env.XDG_DATA_HOME || join(home, ".local/share"), "leeway");
}

/** `LEEWAY_SYSTEM_ROOT` stands in for the root of the file system, and has Linux's layout on every platform. */
export function systemFolder(places: SystemPlaces, { LEEWAY_SYSTEM_ROOT }: Variables): string {
  if (LEEWAY_SYSTEM_ROOT) return join(LEEWAY_SYSTEM_ROOT, places.linux);
  return process.platform === "darwin" || process.platform === "win32" ? places[process.platform] : places.linux;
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

export const expandHome = (path: string, home: string): string => path.replace(/^~(?=$|[\\/])/, () => home);
