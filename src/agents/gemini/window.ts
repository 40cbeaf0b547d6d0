import { join } from "node:path";
import type { WindowRules } from "../../core/session/window-rules";
import type { HomeFolder, SessionFacts } from "../kit/agent";
import { amount } from "../kit/json";
import { settingsFolders } from "../kit/paths";
import { commentedJson } from "../kit/settings-text";
import { configFolder } from "./paths";

const WINDOWS = { usual: 1_048_576, gemma: 256_000 };
const COMPRESSION_THRESHOLD = 0.5;

export function windowRules({ model, cwd }: SessionFacts, home: HomeFolder): WindowRules {
  const folders = settingsFolders([cwd], ".gemini", configFolder(home));
  const threshold = folders
    .map((folder) => amount(home.settings(join(folder, "settings.json"), commentedJson)?.model?.compressionThreshold))
    .find(Boolean);
  return {
    listed: model.startsWith("gemma-4") ? WINDOWS.gemma : WINDOWS.usual,
    compactsAt: (window) => window * (threshold ?? COMPRESSION_THRESHOLD),
  };
}
