// Puts Leeway's status line below the user's own, and takes it out of the command again however that was edited.
import { join } from "node:path";
import type { HomeFolder } from "../kit/agent";
import { type Addition, type Launcher, shellQuoted, withoutSnap } from "../kit/link";

// The shell runs both lines, so the user's own keeps working whatever becomes of Leeway.
const BEFORE_OWN = `leeway_input=$(cat); printf '%s\\n' "$(printf '%s\\n' "$leeway_input" | eval `;
const AFTER_OWN = `)"; printf '%s\\n' "$leeway_input" | `;

const SINGLE_QUOTED = String.raw`'((?:[^']|'\\'')*)'`;
const VARIABLES = String.raw`(?:\b\w+=[\w./-]* +)*`;
const OPTIONS_AND_REDIRECTIONS = String.raw`(?: +(?:--?[\w=-]+|[\d&]?>>? *&?[\w./~$-]+|\|\| *true\b))*`;

const literally = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

/** Without it, Claude Code on Windows runs the line in PowerShell, which has no sure way to hand one input to two programs. */
function hasGitBash(home: HomeFolder): boolean {
  const env = Object.fromEntries(Object.entries(home.env).map(([name, value]) => [name.toUpperCase(), value]));
  const installs = [
    env.PROGRAMFILES && join(env.PROGRAMFILES, "Git"),
    env.LOCALAPPDATA && join(env.LOCALAPPDATA, "Programs/Git"),
    ...(env.PATH?.split(";") ?? []).map((folder) => /[\\/]cmd[\\/]?$/i.test(folder) && join(folder, "..")),
  ];
  const places = [env.CLAUDE_CODE_GIT_BASH_PATH, ...installs.map((each) => each && join(each, "bin/bash.exe"))];
  return places.some((path) => path && home.exists(path));
}

export function statusLine(file: string, launcher: Launcher, home: HomeFolder): Addition {
  const canShare = !launcher.isForWindows || hasGitBash(home);
  const command = `${launcher.command} statusline`;
  return {
    file,
    kind: "command",
    at: ["statusLine"],
    value: { type: "command", command },
    wrap: (own) => (canShare ? BEFORE_OWN + shellQuoted(own) + AFTER_OWN + command : own),
    unwrap: (edited) => withoutLeeway(withoutSnap(edited), launcher),
  };
}

function withoutLeeway(edited: string, { command, path }: Launcher): string | undefined {
  const forwardPath = path.replaceAll("\\", "/");
  const spellings = [command, shellQuoted(path), `"${forwardPath}"`, forwardPath].map(literally).join("|");
  const call = `${VARIABLES}(?:${spellings}) +statusline${OPTIONS_AND_REDIRECTIONS}`;
  if (new RegExp(String.raw`^\s*${call}[\s;]*$`).test(edited)) return undefined;

  const wrapper = new RegExp(literally(BEFORE_OWN) + SINGLE_QUOTED + literally(AFTER_OWN) + call);
  const [, quoted] = wrapper.exec(edited) ?? [];
  const needsInput = edited.replace(wrapper, "").includes("leeway_input");
  if (quoted !== undefined && !needsInput) return edited.replace(wrapper, () => quoted.replaceAll(`'\\''`, "'"));

  // In a command of any other shape, `true` takes Leeway's place and every word of the user's stays.
  const pathInAnyQuotes = literally(forwardPath).replaceAll("'", String.raw`['"\\]+`);
  return edited
    .replace(new RegExp(String.raw`^\s*${call} *(?:;|&&)\s*|(?:;|&&)\s*${call}\s*$`), "")
    .replace(new RegExp(call, "g"), "true")
    .replace(new RegExp(String.raw`${pathInAnyQuotes}(?![\w.-])`, "g"), "true");
}
