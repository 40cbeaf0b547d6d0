// Claude Code's settings and variables, as a session in one folder has them.
import type { HomeFolder, SessionFacts } from "../kit/agent";
import { argumentText, type Json } from "../kit/json";
import { stateFile } from "./paths";
import { RECORDED_VARIABLES } from "./revealed";
import { readSettingsFiles } from "./settings-files";

export interface Settings {
  /** The one that prevails comes first. The files of one level are merged before anything is looked up. */
  levels: Json[][];
  /** What a hook inherited has the last word. Otherwise the `env` of a settings file prevails over the environment. */
  variable(name: string): string;
  isOn(name: string): boolean;
  compactsByItself: boolean;
  changedAt(): number;
}

export function readSettings(home: HomeFolder, { cwd, variables }: SessionFacts): Settings {
  const { levels, changedAt } = readSettingsFiles(home, cwd);
  const files = levels.flat();
  const variable = (name: string): string => {
    const inFiles = files.map(({ env }) => env?.[name]).find((value) => value !== undefined);
    const inherited = RECORDED_VARIABLES.includes(name) ? variables?.values : undefined;
    return argumentText(inherited ? (inherited[name] ?? inFiles) : (inFiles ?? home.env[name])).trim();
  };
  const isOn = (name: string): boolean => /^(1|true|yes|on)$/i.test(variable(name));
  const isEnabled = files.map((file): unknown => file.autoCompactEnabled).find((value) => typeof value === "boolean");
  const isDisabled = isOn("DISABLE_COMPACT") || isOn("DISABLE_AUTO_COMPACT");
  return { levels, variable, isOn, changedAt, compactsByItself: !isDisabled && (isEnabled ?? !isOffInState(home)) };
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
