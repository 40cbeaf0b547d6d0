import { simpleCommands, unquoted } from "../activity/command-line";
import { gitCommand } from "../activity/purpose";
import { commandIn, type Deed, isDeed, type Moment, tookEffect } from "./story";

/** Git's own word that it made one. */
const MADE = /^\[[^\]\n]{1,200} [\da-f]{7,40}\] (.+)/gm;
/** Agents try things out in repositories that they throw away. */
const SCRATCH = /\bgit init\b|\bmktemp\b|\b(?:cd|-C) "?(?:\/private)?(?:\/tmp|\/var\/folders)\//;
const MESSAGE =
  /\bcommit\b[^\n]*? -[a-z]*[mF]\s*(?:(?:"\$\(cat|-) <<-?\s*['"]?\w+['"]?\n\s*(.+)|"([^"\n$]+)(?:"|\n)|'([^'\n]+))/;

/** The subjects of the commits that the session made and did not take back. */
export function commitsIn(moments: Moment[], cwd = ""): string[] {
  const subjects: string[] = [];
  for (const deed of moments.filter(isDeed)) {
    const line = commandIn(deed);
    if (!line?.includes("git ") || SCRATCH.test(cwd ? line.replaceAll(cwd, "") : line)) continue;
    const commands = simpleCommands(line);
    const git = commands.map(({ words }) => gitCommand(words).map(unquoted));
    const reset = git.find(([name, ...words]) => name === "reset" && !words.includes("--"));
    const undone = /\bHEAD(?:\^|~(\d*))(?: |$)/.exec(reset?.join(" ") ?? "");
    if (undone && tookEffect(deed)) subjects.splice(-Number(undone[1] || 1));
    const at = git.findIndex(([name]) => name === "commit");
    if (at < 0 || git[at]?.includes("--dry-run")) continue;
    const made = madeBy(
      deed,
      line,
      commands.slice(at, -1).every(({ next }) => next === "&&"),
    );
    if (made.length && git[at]?.includes("--amend")) subjects.pop();
    subjects.push(...made);
  }
  return subjects;
}

function madeBy({ result }: Deed, line: string, givesExitCode: boolean): string[] {
  const told = [...(result?.text ?? "").matchAll(MADE)].map(([, subject = ""]) => subject.trim());
  const hasSucceeded = givesExitCode && result?.status === "exit-zero";
  if (told.length || !hasSucceeded || /nothing (?:added )?to commit/.test(result.text)) return told;
  return MESSAGE.exec(line)?.slice(1).filter(Boolean) ?? [];
}
