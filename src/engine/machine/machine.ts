import { resolve, sep } from "node:path";
import { AGENTS } from "../../agents";
import type { Agent, HomeFolder, OwnFolder } from "../../agents/kit/agent";
import { expandHome } from "../../core/paths";
import { withReadModels } from "../../core/settings/models";
import { resolveSettings, type Settings } from "../../core/settings/schema";
import { homeFolder } from "../platform/folders";
import { Problems } from "../platform/problems";
import { type Store, storeOf } from "../platform/store";
import { outsideSnap, type Variables } from "../platform/system";
import { DiskHome, HeaderCache } from "./home-folder";
import { savedSettings } from "./saved-settings";
import { settingsPath } from "./settings-file";
import { SightingsFile } from "./sightings";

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
  home: HomeFolder;
}

/** The computer that Leeway runs on: its settings, its own folder, and the home folders that hold agents' files. */
export class Machine {
  /** Everything else asks here, which keeps the readers out of the bundles that are loaded later. */
  readonly agents: Agent[] = AGENTS;
  readonly problems = new Problems();
  readonly store: Store;
  readonly settings: Settings;
  readonly headers: HeaderCache;
  readonly sightings: SightingsFile;
  readonly homes: [HomeFolder, ...HomeFolder[]];
  /** Is told how many files of a long scan have been read. */
  onProgress?: (done: number, total: number) => void;
  readonly #installations: Installation[];
  #aside?: Machine;

  constructor(readonly options: MachineOptions) {
    const [env, { editorFolder }] = [outsideSnap(options.env), options];
    this.store = storeOf(env);
    this.headers = new HeaderCache(this.store);
    this.sightings = new SightingsFile(this.store);
    this.settings = this.#loadSettings();

    const home = homeFolder(env);
    const shared = { problems: this.problems, headers: this.headers };
    const own = new DiskHome(home, env, { ...shared, editorFolder, system: env });
    const others = this.settings.extraFolders.flatMap((folder) => this.#installationsIn(expandHome(folder, home)));
    this.#installations = [...this.agents.map((agent) => ({ agent, home: own })), ...others];
    this.homes = [own, ...new Set(others.map((at) => at.home))];
  }

  /** The same machine with problems of its own, for reading files that have no bearing on the answer. */
  get aside(): Machine {
    this.#aside ??= new Machine(this.options);
    return this.#aside;
  }

  /** An extra folder is a home folder, or an agent's own, or the folder of sessions within that. */
  #installationsIn(folder: string): Installation[] {
    // Variables that move an agent's files belong to the user's own home alone.
    const { WSL_DISTRO_NAME } = this.options.env;
    const system = resolve(folder).startsWith(homeFolder(this.options.env) + sep) ? this.options.env : undefined;
    const open = ({ path = folder, env }: NonNullable<ReturnType<OwnFolder>>): HomeFolder =>
      new DiskHome(path, { WSL_DISTRO_NAME, ...env }, { problems: this.problems, headers: this.headers, system });
    const home = open({});
    const asHome = this.agents.map((agent) => ({ agent, home }));
    if (!home.exists(folder))
      this.problems.setUntilChanged(folder, "This folder, from the extraFolders setting, does not exist.");
    if (!home.exists(folder) || asHome.some((at) => this.isInstalled(at))) return asHome;
    for (const candidate of [resolve(folder), resolve(folder, "..")]) {
      const owners = this.agents.flatMap((agent) => {
        const place = agent.ownFolder?.(candidate, home);
        return place ? { agent, home: open(place) } : [];
      });
      if (owners.length) return owners;
    }
    this.problems.setUntilChanged(
      folder,
      "This folder, from the extraFolders setting, holds no agent’s sessions. Name a home folder, or an agent’s own, such as .claude.",
    );
    return asHome;
  }

  #loadSettings(): Settings {
    const path = settingsPath(this.store);
    const saved = savedSettings(this.store);
    const merged = withReadModels({ ...saved.values, ...this.options.settings });
    const { settings, invalid } = resolveSettings(merged.values);
    const notes = [...saved.notes, ...merged.notes];
    if (invalid.length)
      notes.push(`The default is used for ${invalid.join(", ")}, because the value does not fit the setting.`);
    if (notes.length) this.problems.setUntilChanged(path, notes.join(" "));
    return settings;
  }

  /** Every agent in every home folder, whether or not it is installed there. */
  everywhere(): Installation[] {
    return this.#installations;
  }

  installed(): Installation[] {
    return this.everywhere().filter((at) => this.isInstalled(at));
  }

  isInstalled({ agent, home }: Installation): boolean {
    return agent.roots(home).some((root) => home.exists(root));
  }

  agentNamed(name: string): Agent | undefined {
    return this.agents.find((agent) => agent.name === name);
  }
}
