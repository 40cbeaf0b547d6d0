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
    const first = git.findIndex(([name]) => name === "commit");
    for (const [at, [name, ...words]] of git.entries()) {
      if (name === "reset" && tookEffect(deed)) subjects.splice(Math.max(0, subjects.length - commitsUndoneBy(words)));
      if (at !== first || words.includes("--dry-run")) continue;
      const givesExitCode = commands.slice(at, -1).every(({ next }) => next === "&&");
      const made = madeBy(deed, line, givesExitCode);
      if (made.length && words.includes("--amend")) subjects.pop();
      subjects.push(...made);
    }
  }
  return subjects;
}

/** After a reset to a named commit, nobody can tell which are left. */
function commitsUndoneBy(words: string[]): number {
  const target = words.find((word) => !word.startsWith("-"));
  const back = /^HEAD(?:\^|~(\d*))$/.exec(target ?? "");
  if (!target || target === "HEAD" || words.includes("--")) return 0;
  if (back) return Number(back[1] || 1);
  return words.some((word) => /^--(?:hard|soft|mixed|keep)$/.test(word)) ? Number.POSITIVE_INFINITY : 0;
}

function madeBy({ result }: Deed, line: string, givesExitCode: boolean): string[] {
  const told = [...(result?.text ?? "").matchAll(MADE)].map(([, subject = ""]) => subject.trim());
  const hasSucceeded = givesExitCode && result?.status === "exit-zero";
  if (told.length || !hasSucceeded || /nothing (?:added )?to commit/.test(result.text)) return told;
  return MESSAGE.exec(line)?.slice(1).filter(Boolean) ?? [];
}
