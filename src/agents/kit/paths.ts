import { basename, dirname, extname, join } from "node:path";
import type { HomeFolder, OwnFolder } from "./agent";

/** A file's name without its last extension. */
export const stem = (path: string): string => basename(path, extname(path));

/** A URL's path puts a slash before a Windows drive letter. */
export const fromUrlPath = (path: string): string => path.replace(/^\/(?=[a-z]:)/i, "");

/** The .json and .jsonl files in a folder. A chat that was saved whole and then resumed has both, and the log counts. */
export function chatFiles(home: HomeFolder, folder: string, depth = 0): string[] {
  const paths = new Set(home.files(folder, depth));
  return [...paths].filter((path) => path.endsWith(".jsonl") || (path.endsWith(".json") && !paths.has(`${path}l`)));
}

/** Where an agent looks for settings and presets: `inProject` within each project, and then the user's own folder. */
export const settingsFolders = (projects: (string | undefined)[], inProject: string, own: string): string[] => [
  ...projects.flatMap((project) => (project ? join(project, inProject) : [])),
  own,
];

/** For an agent whose folder always has one name, directly in a home folder. */
export const folderNamed =
  (name: string): OwnFolder =>
  (folder) =>
    basename(folder) === name ? { path: dirname(folder) } : undefined;
