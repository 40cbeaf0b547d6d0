import { AGENTS } from "../agents";
import type { Agent, Host } from "../agents/agent";
import { readSettings, withKnownModelKeys } from "../core/input/settings";
import { resolveSettings, type Settings } from "../core/settings";
import { expandHome, homeFolder, leewayFolder, type Variables } from "./folders";
import { FileHost, Openings } from "./host";
import { Problems } from "./problems";
import { readSettingsFile, settingsPath } from "./settings-file";
import { Store } from "./store";

/** Plain data, so that another thread can open the same machine. */
export interface MachineOptions {
  env: Variables;
  /** Values that take precedence over the settings file. */
  settings?: Record<string, unknown>;
  /** The `User` folder of the editor that is running, which may be in no usual place. */
  editorFolder?: string;
}

export interface Installation {
  agent: Agent;
  host: Host;
}

export const isInstalled = ({ agent, host }: Installation): boolean =>
  agent.roots(host).some((root) => host.exists(root));

/** The computer that Leeway runs on: its settings, its own folder, and the home folders that hold agents' files. */
export class Machine {
  readonly problems = new Problems();
  readonly store: Store;
  readonly settings: Settings;
  readonly openings: Openings;
  readonly hosts: [Host, ...Host[]];

  constructor(readonly options: MachineOptions) {
    const { env, editorFolder } = options;
    this.store = new Store(leewayFolder(env));
    this.openings = new Openings(this.store);
    this.settings = this.#loadSettings();

    const home = homeFolder(env);
    const shared = { problems: this.problems, openings: this.openings };
    // Variables that move an agent's files belong to this home alone.
    const { WSL_DISTRO_NAME } = env;
    const others = this.settings.extraFolders.map(
      (folder) => new FileHost(expandHome(folder, home), { WSL_DISTRO_NAME }, shared),
    );
    for (const other of others)
      if (!other.exists(other.home))
        this.problems.set(other.home, "This folder, from the extraFolders setting, does not exist.");
    this.hosts = [new FileHost(home, env, { ...shared, editorFolder }), ...others];
  }

  #loadSettings(): Settings {
    const path = settingsPath(this.store);
    const saved = readSettings(this.problems.guard(path, "It is ignored", () => readSettingsFile(this.store)) ?? []);
    const merged = withKnownModelKeys({ ...saved.values, ...this.options.settings });
    const { settings, invalid } = resolveSettings(merged.values);
    const notes = [...saved.notes, ...merged.notes];
    if (invalid.length)
      notes.push(`The default is used for ${invalid.join(", ")}, because the value does not fit the setting.`);
    if (notes.length) this.problems.set(path, notes.join(" "));
    return settings;
  }

  /** Every agent in every home folder, whether or not it is installed there. */
  everywhere(): Installation[] {
    return this.hosts.flatMap((host) => AGENTS.map((agent) => ({ agent, host })));
  }

  installed(): Installation[] {
    return this.everywhere().filter(isInstalled);
  }
}
