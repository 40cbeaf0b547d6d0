import { join } from "node:path";
import type { WindowRules } from "../../core/session/window-rules";
import type { HomeFolder, SessionFacts } from "../kit/agent";
import { count, text } from "../kit/json";
import { CLAUDE_WINDOW, claudeWindow } from "../kit/windows";
import { configFolder } from "./paths";

const { standard: STANDARD, large: LARGE } = CLAUDE_WINDOW;
/** Models with a million tokens by default are measured against, and compacted within, this much. */
const DEFAULT_COMPACT_WINDOW = 400_000;
const COMPACT_BUFFER = 33_000;
const COMPACT_BUFFER_IN_2_0 = 45_000;

export function windowRules({ model, version = "", cwd }: SessionFacts, home: HomeFolder): WindowRules {
  const files = [
    ...(cwd ? [join(cwd, ".claude/settings.local.json"), join(cwd, ".claude/settings.json")] : []),
    join(configFolder(home), "settings.json"),
  ];
  const settings = files.map((path) => home.json(path));
  const variable = (name: string): string =>
    settings.map((file) => text(file?.env?.[name])).find(Boolean) ?? home.env[name] ?? "";

  const id = model.replace(/\[.*/, "");
  const isExtended = id !== model;
  const usual = model ? claudeWindow(id, "opt-in") : STANDARD;
  const isLargeByDefault = usual === LARGE;
  const isOlder = usual === STANDARD;
  const unextended = isLargeByDefault ? DEFAULT_COMPACT_WINDOW : usual;
  const allowed = isExtended ? LARGE : unextended;
  const listed = /^(1|true)$/.test(variable("CLAUDE_CODE_DISABLE_1M_CONTEXT")) ? STANDARD : allowed;
  const configured = settings.map((file) => count(file?.modelSettings?.[id]?.autoCompactWindow)).find(Boolean);
  const earlyShare = Number(variable("CLAUDE_AUTOCOMPACT_PCT_OVERRIDE")) / 100;
  // The others run until the API refuses a prompt as too long.
  const keepsBuffer = configured !== undefined || !isOlder || (!isExtended && /4-6/.test(id));
  const buffer = version.startsWith("2.0.") ? COMPACT_BUFFER_IN_2_0 : keepsBuffer ? COMPACT_BUFFER : 0;

  return {
    configured,
    listed: model ? listed : undefined,
    sizes: [STANDARD, LARGE],
    // Hooks report the model's window, but percentages are of the auto-compact window.
    basisOf: (reported) =>
      Math.min(reported, configured ?? (reported >= LARGE && listed === DEFAULT_COMPACT_WINDOW ? listed : reported)),
    compactsAt: (window) =>
      Math.min(
        window - buffer,
        earlyShare > 0 ? earlyShare * (isLargeByDefault && listed !== STANDARD ? LARGE : window) : window,
      ),
  };
}
