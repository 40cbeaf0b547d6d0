import { dirname, join } from "node:path";
import type { HomeFolder } from "./agent";

/** The folders from `cwd` up to the root of its repository, or `cwd` alone outside one. */
export function projectFolders(home: HomeFolder, cwd: string | undefined): string[] {
  const folders: string[] = [];
  for (let folder = cwd; folder && folder !== folders.at(-1); folder = dirname(folder)) {
    folders.push(folder);
    if (home.exists(join(folder, ".git"))) return folders;
  }
  return folders.slice(0, 1);
}
