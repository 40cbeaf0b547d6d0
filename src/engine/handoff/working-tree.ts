// Asks git for the branch and the uncommitted files. A repository's own configuration can name programs for git to
// run, so each way to one is closed.
import { execFile } from "node:child_process";
import { dirname } from "node:path";
import { promisify } from "node:util";
import { SECOND } from "../../core/calendar";
import type { WorkingTree } from "../../core/handoff/notes";
import { MEBIBYTE } from "../platform/files";

type Env = Record<string, string | undefined>;

/** Without locks git does not rewrite the index, which has a hook. With no protocol it cannot fetch a missing object. */
const INERT = { GIT_OPTIONAL_LOCKS: "0", GIT_NO_LAZY_FETCH: "1", GIT_ALLOW_PROTOCOL: "none" };
const STATUS = [
  "status",
  "--porcelain",
  "--branch",
  "-z",
  "--no-renames",
  "--no-ahead-behind",
  "--untracked-files=normal",
  "--ignore-submodules=all",
];

async function git(folder: string, args: string[], env: Env): Promise<string> {
  const inherited = Object.entries(env).filter(([name]) => !/^GIT_/i.test(name));
  const { stdout } = await promisify(execFile)("git", ["-C", folder, "--no-pager", ...args], {
    // Windows looks for a program in the current folder first.
    cwd: dirname(process.execPath),
    env: { ...Object.fromEntries(inherited), ...INERT },
    timeout: 2 * SECOND,
    maxBuffer: 16 * MEBIBYTE,
    windowsHide: true,
  });
  return stdout;
}

/** Nothing outside a repository, without git, or where git takes too long. */
export async function readWorkingTree(folder: string, env: Env): Promise<WorkingTree | undefined> {
  try {
    const names = (await git(folder, ["config", "--list", "--name-only", "-z"], env)).split("\0");
    const filters = names.filter((name) => name.startsWith("filter."));
    // Such a name cannot be given on the command line.
    if (filters.some((name) => /[=\ufffd]/.test(name))) return undefined;
    const emptied = ["core.fsmonitor", ...filters].flatMap((name) => ["-c", `${name}=`]);
    const [head = "", ...entries] = (await git(folder, [...emptied, ...STATUS], env)).split("\0");
    return {
      branch: /^## (?:No commits yet on )?(\S+?)(?:\.\.\.|$)/.exec(head)?.[1],
      uncommitted: entries.filter(Boolean).map((entry) => entry.slice(3)),
    };
  } catch {
    return undefined;
  }
}
