// Why a path cannot be read. Elsewhere such a path only looks absent or empty.
import { accessSync, constants, statSync } from "node:fs";
import { dirname } from "node:path";
import { causeOf, errorCode } from "../../core/errors";
import { entryAt, fileError } from "./disk";

export interface Obstacle {
  kind: "missing" | "denied" | "link" | "not-a-folder" | "other";
  cause: string;
}

const KINDS: Record<string, Obstacle["kind"]> = {
  ENOENT: "missing",
  EACCES: "denied",
  EPERM: "denied",
  ELOOP: "link",
  EDANGLING: "link",
  ENOTDIR: "not-a-folder",
  ENOTFOLDER: "not-a-folder",
};

function refuseBrokenLink(path: string): void {
  if (statSync(path, { throwIfNoEntry: false })) return;
  if (entryAt(path)) throw fileError("EDANGLING", `the symbolic link ${path} leads nowhere`);
  if (dirname(path) !== path) refuseBrokenLink(dirname(path));
}

export function obstacleAt(path: string, mustBeFolder = false): Obstacle | undefined {
  try {
    refuseBrokenLink(path);
    const isFolder = statSync(path).isDirectory();
    if (mustBeFolder && !isFolder) throw fileError("ENOTFOLDER", "it is not a folder");
    accessSync(path, isFolder ? constants.R_OK | constants.X_OK : constants.R_OK);
    return undefined;
  } catch (error) {
    return { kind: KINDS[errorCode(error) ?? ""] ?? "other", cause: causeOf(error) };
  }
}
