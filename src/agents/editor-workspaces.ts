// Which folders each of an editor's workspace stores belongs to.
import { basename, dirname, join, resolve } from "node:path";
import type { Host } from "./agent";
import { list, text } from "./json";

export interface EditorWorkspace {
  id: string;
  storage: string;
  folders: string[];
}

/** Nothing for a folder on another machine, where the same path is another project. */
export function localPath(uri: string, host: Host): string | undefined {
  if (!URL.canParse(uri)) return undefined;
  const { protocol, host: authority, pathname } = new URL(uri);
  const distribution = /^wsl(?:%2B|\+)(.+)/i.exec(authority)?.[1]?.toLowerCase();
  const isHere =
    protocol === "file:" ? !authority : distribution && distribution === host.env.WSL_DISTRO_NAME?.toLowerCase();
  try {
    return isHere ? decodeURIComponent(pathname).replace(/^\/(?=[a-z]:)/i, "") : undefined;
  } catch {
    return undefined;
  }
}

export function editorWorkspace(host: Host, storage: string): EditorWorkspace {
  const { folder, workspace } = host.json(join(storage, "workspace.json")) ?? {};
  const file = localPath(text(workspace), host);
  const folders = file
    ? list(host.json(file)?.folders).map(({ path, uri }) =>
        path ? resolve(dirname(file), text(path)) : localPath(text(uri), host),
      )
    : [localPath(text(folder), host)];
  return { id: basename(storage), storage, folders: folders.filter((path) => path !== undefined) };
}
