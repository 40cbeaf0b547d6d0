// Which folders each of an editor's workspace stores belongs to.
import { basename, dirname, join, resolve } from "node:path";
import type { HomeFolder } from "./agent";
import { list, text } from "./json";
import { fromUrlPath } from "./paths";

export interface EditorWorkspace {
  id: string;
  storage: string;
  folders: string[];
}

const WSL = /^(?:file:\/\/wsl(?:\$|\.localhost)\/|[\w-]+:\/\/wsl\+)([^/]+)(\/.*)/i;

/** Nothing for a folder on another machine, where the same path is another project. */
export function localPath(uri: string, home: HomeFolder): string | undefined {
  if (!URL.canParse(uri)) return undefined;
  const { protocol, host: authority, pathname } = new URL(uri);
  try {
    const path = decodeURIComponent(pathname);
    if (protocol === "file:" && !authority) return fromUrlPath(path);
    const [, distribution = "", inside] = WSL.exec(`${protocol}//${decodeURIComponent(authority)}${path}`) ?? [];
    if (inside && distribution.toLowerCase() === home.env.WSL_DISTRO_NAME?.toLowerCase()) return inside;
    return protocol === "file:" ? `//${authority}${path}`.replaceAll("/", "\\") : undefined;
  } catch {
    return undefined;
  }
}

export function editorWorkspace(home: HomeFolder, storage: string): EditorWorkspace {
  const { folder, workspace } = home.json(join(storage, "workspace.json")) ?? {};
  const file = localPath(text(workspace), home);
  const folders = file
    ? list(home.json(file)?.folders).map(({ path, uri }) =>
        path ? resolve(dirname(file), text(path)) : localPath(text(uri), home),
      )
    : [localPath(text(folder), home)];
  return { id: basename(storage), storage, folders: folders.filter((path) => path !== undefined) };
}
