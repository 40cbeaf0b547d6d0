// Claude Code's settings and variables, as a session in one folder has them.
import { join } from "node:path";
import type { HomeFolder } from "../kit/agent";
import { argumentText, type Json, list } from "../kit/json";
import { configFolder, stateFile } from "./paths";

export interface Settings {
  /** The one that prevails comes first. */
  files: Json[];
  /** The `env` of a settings file prevails over the environment. */
  variable(name: string): string;
  isOn(name: string): boolean;
  compactsByItself: boolean;
  changedAt(): number;
}

export function readSettings(home: HomeFolder, cwd: string | undefined): Settings {
  const paths = [
    ...(cwd ? [join(cwd, ".claude/settings.local.json"), join(cwd, ".claude/settings.json")] : []),
    join(configFolder(home), "settings.json"),
  ];
  const files = list(paths.map((path) => home.json(path)));
  const variable = (name: string): string =>
    argumentText(files.map(({ env }) => env?.[name]).find((value) => value !== undefined) ?? home.env[name]).trim();
  const isOn = (name: string): boolean => /^(1|true|yes|on)$/i.test(variable(name));
  const isEnabled = files.map((file): unknown => file.autoCompactEnabled).find((value) => typeof value === "boolean");
  const isDisabled = isOn("DISABLE_COMPACT") || isOn("DISABLE_AUTO_COMPACT");
  const changedAt = (): number => Math.max(...paths.map((path) => home.changedAt(path)));
  return { files, variable, isOn, changedAt, compactsByItself: !isDisabled && (isEnabled ?? !isOffInState(home)) };
}

const TURNED_OFF = ['"autoCompactEnabled": false', '"autoCompactEnabled":false'];

const offInState = new WeakMap<HomeFolder, { changedAt: number; isOff: boolean }>();

/** `/config` used to save the choice here. The file grows to megabytes, so it is searched and not parsed. */
function isOffInState(home: HomeFolder): boolean {
  const path = stateFile(home);
  const changedAt = home.changedAt(path);
  if (offInState.get(home)?.changedAt !== changedAt)
    offInState.set(home, { changedAt, isOff: home.holds(path, TURNED_OFF) });
  return offInState.get(home)?.isOff ?? false;
}
