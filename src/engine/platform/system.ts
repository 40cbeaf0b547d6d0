// All that the engine does differently on Windows, macOS and Linux.
import { join } from "node:path";

export type Variables = Record<string, string | undefined>;

export interface System {
  name: "win32" | "darwin" | "linux";
  /** As its usual file system does. */
  ignoresCase: boolean;
  homeVariable: string;
  leewayFolder(home: string, env: Variables): string;
  /** A file that another program has open cannot be replaced. */
  locksOpenFiles: boolean;
}

const SYSTEMS: Record<System["name"], System> = {
  win32: {
    name: "win32",
    ignoresCase: true,
    homeVariable: "USERPROFILE",
    leewayFolder: (home, env) => join(env.LOCALAPPDATA || join(home, "AppData/Local"), "Leeway"),
    locksOpenFiles: true,
  },
  darwin: {
    name: "darwin",
    ignoresCase: true,
    homeVariable: "HOME",
    leewayFolder: (home) => join(home, "Library/Application Support/Leeway"),
    locksOpenFiles: false,
  },
  linux: {
    name: "linux",
    ignoresCase: false,
    homeVariable: "HOME",
    leewayFolder: (home, env) => join(outsideSnap(env).XDG_DATA_HOME || join(home, ".local/share"), "leeway"),
    locksOpenFiles: false,
  },
};

export const system = (): System => SYSTEMS[process.platform as System["name"]] ?? SYSTEMS.linux;

/** The editor's Snap points this into a folder of its present revision, which no agent uses. */
export const snapDataFolder = ({ XDG_DATA_HOME }: Variables): string | undefined =>
  /\/snap\/[^/]+\/[^/]+\//.test(XDG_DATA_HOME ?? "") ? XDG_DATA_HOME : undefined;

export const outsideSnap = (env: Variables): Variables =>
  snapDataFolder(env) ? { ...env, XDG_DATA_HOME: env.XDG_DATA_HOME_VSCODE_SNAP_ORIG } : env;
