import { parse } from "smol-toml";
import type { Preset } from "../../core/dispatch/vocabulary";
import type { HomeFolder } from "../kit/agent";
import type { Json } from "../kit/json";
import { optional } from "../kit/json";
import { stem } from "../kit/paths";

export function readToml(home: HomeFolder, path: string): Json {
  try {
    return parse(home.text(path) ?? "") as unknown as Json;
  } catch {
    return {};
  }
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
