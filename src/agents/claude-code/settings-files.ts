// Which settings files Claude Code loads, and which it refuses.
import { basename, join } from "node:path";
import { inputError } from "../../core/errors";
import type { HomeFolder } from "../kit/agent";
import { type Json, list } from "../kit/json";
import { jsonType, plainJson } from "../kit/settings-text";
import { configFolder } from "./paths";

const MANAGED_FOLDER = {
  linux: "/etc/claude-code",
  darwin: "/Library/Application Support/ClaudeCode",
  win32: "C:\\Program Files\\ClaudeCode",
};

/** The usual settings, of those for which a value of another type costs the whole file. */
const TYPES = {
  string: ["model", "apiKeyHelper", "outputStyle"],
  number: ["cleanupPeriodDays"],
  boolean: ["autoCompactEnabled", "alwaysThinkingEnabled", "includeCoAuthoredBy"],
  object: ["env", "permissions", "sandbox", "statusLine", "enabledPlugins"],
};

function typedJson(text: string): Json {
  const settings = plainJson(text);
  for (const [type, names] of Object.entries(TYPES)) {
    const wrong = names.find((name) => name in settings && jsonType(settings[name]) !== type);
    if (wrong) throw inputError(`"${wrong}" is not a JSON ${type}`);
  }
  return settings;
}

/** The one that prevails comes first, which of the drop-ins is the last by name. */
function managedFiles(home: HomeFolder): string[] {
  const folder = home.systemFolder(MANAGED_FOLDER);
  if (!folder || !home.exists(folder)) return [];
  const dropIns = home
    .files(join(folder, "managed-settings.d"))
    .filter((path) => /^[^.].*\.json$/.test(basename(path)));
  return [...dropIns.sort().reverse(), join(folder, "managed-settings.json")];
}

export function readSettingsFiles(
  home: HomeFolder,
  cwd: string | undefined,
): { levels: Json[][]; changedAt(): number } {
  const managed = managedFiles(home);
  const own = [
    ...(cwd ? [join(cwd, ".claude/settings.local.json"), join(cwd, ".claude/settings.json")] : []),
    join(configFolder(home), "settings.json"),
  ];
  return {
    levels: [
      // There, a value of the wrong type costs only itself.
      list(managed.map((path) => home.settings(path, plainJson))),
      ...own.map((path) => list([home.settings(path, typedJson)])),
    ],
    changedAt: () => Math.max(...[...managed, ...own].map((path) => home.changedAt(path))),
  };
}
