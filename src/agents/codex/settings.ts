import { join } from "node:path";
import { parse, TomlError } from "smol-toml";
import type { Preset } from "../../core/dispatch/vocabulary";
import { inputError } from "../../core/errors";
import type { HomeFolder } from "../kit/agent";
import type { Json } from "../kit/json";
import { list, optional, text } from "../kit/json";
import { stem } from "../kit/paths";
import { projectFolders } from "../kit/project-folders";
import { configFolder } from "./paths";

function toml(source: string): Json {
  try {
    return parse(source) as unknown as Json;
  } catch (error) {
    // The parser's own message quotes the text.
    throw error instanceof TomlError ? inputError(`line ${error.line} is not valid TOML`) : error;
  }
}

const readToml = (home: HomeFolder, path: string): Json => home.settings(path, toml) ?? {};

/** The one that prevails comes first. Codex reads a project's own only once the user trusts the project. */
export function configurations(home: HomeFolder, cwd: string | undefined): Json[] {
  const own = readToml(home, join(configFolder(home), "config.toml"));
  const folders = projectFolders(home, cwd);
  const trustIn = (folder: string): string => text(own.projects?.[folder]?.trust_level);
  const root = folders.at(-1) ?? "";
  const trusted = folders.filter(
    (folder) => (trustIn(folder) || trustIn(root) || trustIn(mainCheckout(home, root))) === "trusted",
  );
  const ofProject = trusted.map((folder) => readToml(home, join(folder, ".codex/config.toml")));
  return list([...ofProject, own.profiles?.[text(own.profile)], own]);
}

/** A worktree is trusted with the checkout that it was made from. */
function mainCheckout(home: HomeFolder, root: string): string {
  const isWorktree =
    home.exists(join(root, ".git")) &&
    !home.exists(join(root, ".git/HEAD")) &&
    home.files(root).includes(join(root, ".git"));
  const link = isWorktree ? home.text(join(root, ".git")) : undefined;
  return /^gitdir: (.+)[\\/]\.git[\\/]worktrees[\\/]/.exec(link ?? "")?.[1] ?? root;
}

export function tomlPresets(home: HomeFolder, folders: string[]): Preset[] {
  const paths = folders.flatMap((folder) => home.files(folder)).filter((path) => path.endsWith(".toml"));
  return paths.map((path) => {
    const { name, model, model_reasoning_effort: effort, sandbox_mode: sandbox } = readToml(home, path);
    return {
      name: optional(name) ?? stem(path),
      model: optional(model),
      effort: optional(effort),
      readOnly: optional(sandbox) === "read-only",
      changedAt: home.changedAt(path),
    };
  });
}
