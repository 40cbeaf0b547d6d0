// The last run of each distinct check.

import { showsFailure } from "../activity/check-output";
import { simpleCommands, unquoted } from "../activity/command-line";
import { projectPath } from "../activity/items";
import { type CheckPurpose, gitCommand, withoutLaunchers } from "../activity/purpose";
import { type Outcome, outcomeOf, type Pipeline, pipelinesOf } from "./outcome";
import { commandIn, isDeed, isEdit, type Moment } from "./story";

export interface CheckRun {
  command: string;
  outcome: Outcome;
  output: string;
  /** With the agent's tools for editing. */
  editsAfter: number;
  /** A later command may have changed files too. */
  mayBeStale?: boolean;
  /** It was run by the session before this one. */
  isCarried?: boolean;
  /** Its outcome is unknown, as is that of every run since one that failed. */
  failedBefore?: boolean;
  /** It ran several checks, some of which have passed since. */
  isPartlyCleared?: boolean;
  /** It failed, and a check of the same kind has passed since the files were next edited. */
  othersPassed?: boolean;
  /** It passed, and came after a failure of its kind. */
  followsFailure?: boolean;
  /** It failed, and nothing since suggests that the fault is mended or forgotten. */
  isOpen: boolean;
  /** It ran tests, and chose none of them by name or file. */
  isWholeSuite?: boolean;
}

/** One check of a command line. */
interface Check {
  purpose: CheckPurpose;
  folder: string;
  /** The program with its task, such as `go test`. */
  name: string;
  /** What chooses among its tests or files. */
  selectors: string[];
}

interface Run extends Omit<CheckRun, "editsAfter" | "isOpen"> {
  /** Those of its checks that have not been run again. */
  checks: Check[];
  editsBefore: number;
  promptsBefore: number;
}

/** A commit is a check only when its hook refuses it. */
const COMMIT_HOOK: Check = { purpose: "checks", folder: "", name: "git commit", selectors: [] };
const MOST_RUNS = 60;
/** After more requests than this, the work has moved on from a failure. */
const RECENT_PROMPTS = 3;
/** Options that change how a check reports, and not what it checks. */
const COSMETIC =
  /^(?:-[vqsx]+|--?(?:verbose|quiet|silent|count|timeout|tb|reporter|(?:no-)?colou?r|pretty|nocapture|no-?cache|force|fix|bail|run$|max-diagnostics)\b.*|--|\d+[sm]|(?:\.\/)?\.\.\.|\.|\w*(?:COLOR|CACHE)=.*|CI=.*)$/;
const CHANGES_TREE = /^(?:rebase|merge|pull|checkout|switch|restore|reset|revert|cherry-pick|apply|mv|rm)$/;
const WRITES_FILES = /^(?:(?:sed|perl) (?:.* )?-\w*i\b|(?:patch|mv|cp|rm) |cat >)/;
const COUNTS_TESTS = /^\W*FAIL\b|\d (?:failed|failures?|passed)\b/m;
const NEVER_STARTED =
  /command not found|Missing script|Script not found|unrecognized subcommand|no task .* found|\bcd:.*no such file/i;

/** A number may be an option's value, and `run` the program's own word. Elsewhere both choose tests. */
const isCosmetic = (word: string, at: number, words: string[]): boolean =>
  COSMETIC.test(word) || (word === "run" && at === 1) || (/^\d+$/.test(word) && /^--?\w/.test(words[at - 1] ?? ""));

const telling = (words: string[]): string[] => words.map(unquoted).filter((...each) => !isCosmetic(...each));

function checksIn(pipelines: Pipeline[], cwd: string | undefined): Check[] {
  const checks: Check[] = [];
  let [folder, isStashed] = ["", false];
  for (const { words, purpose } of pipelines) {
    if (words[0] === "cd") folder = movedTo(unquoted(words[1] ?? ""), folder, cwd);
    // With the work put aside, a run is about other code.
    if (gitCommand(words)[0] === "stash")
      isStashed = !/^(?:pop|apply|list|show|drop)$/.test(gitCommand(words)[1] ?? "");
    if (!purpose || isStashed) continue;
    // `mise exec -- go test` runs what `go test` does.
    const inner = words.findIndex((word, at) => word === "--" && words[at - 1] === "exec") + 1;
    const command = withoutLaunchers(words.slice(inner));
    const variables = words.slice(0, -command.length).filter((word) => word.includes("="));
    const [program = "", ...rest] = telling(command);
    const task = /^[a-z][\w:-]*$/.test(rest[0] ?? "") && !/test$|jest$/.test(program) ? rest.shift() : "";
    checks.push({
      purpose,
      folder,
      name: `${program} ${task?.replace(/:fix$/, "")}`,
      selectors: [...telling(variables), ...rest],
    });
  }
  return checks;
}

function mayChangeFiles({ words }: Pipeline): boolean {
  const [git = "", ...options] = gitCommand(words);
  if (git) return CHANGES_TREE.test(git) && !options.some((word) => /^-[bc]$/.test(word));
  return WRITES_FILES.test(words.join(" "));
}

/** The session's own folder is the empty text, and any other ends in a slash. */
function movedTo(target: string, from: string, cwd: string | undefined): string {
  const parts: string[] = [];
  for (const part of `${/^(?:[/~$]|\w:)/.test(target) ? "" : from}${target}`.split(/[\\/]+/)) {
    if (part === ".." && parts.length) parts.pop();
    else if (part !== "." && (part || !parts.length)) parts.push(part);
  }
  return parts.length ? projectPath(`${parts.join("/")}/`, cwd) : "";
}

const isPath = (word: string): boolean => /^[^-].*[/.]|^\.\//.test(word) && !word.includes("=");
const isUnder = (path: string, folder: string): boolean =>
  isPath(folder) && `${path}/`.startsWith(folder.replace(/\/?(?:\.\.\.)?$/, "/"));
/** These choose other tests, and not fewer. */
const isMode = (word: string): boolean =>
  /^--?(?:tags|race|features|all|workspace|ignored|include|config|release|project|p$|c$)|^[A-Z_]+=/.test(word);

/** Whether running `wide` also runs all that `narrow` does. */
function covers(wide: Check, narrow: Check): boolean {
  if (wide.name !== narrow.name || wide.folder !== narrow.folder) return false;
  const [paths, ownPaths] = [wide.selectors.filter(isPath), narrow.selectors.filter(isPath)];
  const hasPaths =
    !paths.length ||
    (ownPaths.length > 0 && ownPaths.every((own) => paths.some((path) => own === path || isUnder(own, path))));
  return (
    hasPaths &&
    wide.selectors.every((word) => isPath(word) || word === "-race" || narrow.selectors.includes(word)) &&
    narrow.selectors.every((word) => !isMode(word) || wide.selectors.includes(word))
  );
}

/** The same check, perhaps with other options that choose nothing. */
const repeats = (one: Check, other: Check): boolean => covers(one, other) && covers(other, one);

/** The newest comes last. `carried` are those of the checkpoint that the session began with. */
export function lastRuns(moments: Moment[], carried: CheckRun[], cwd: string | undefined): CheckRun[] {
  let runs: Run[] = carried.map((run) => ({
    ...run,
    checks: checksIn(pipelinesOf(simpleCommands(run.command)), cwd),
    editsBefore: -run.editsAfter,
    promptsBefore: 0,
  }));
  let [edits, prompts] = [0, 0];
  for (const moment of moments) {
    if (isEdit(moment)) edits++;
    if (moment.kind === "prompt") prompts++;
    const line = isDeed(moment) && commandIn(moment);
    if (!line || moment.result?.status === "declined" || moment.result?.status === "not-run") continue;
    const pipelines = pipelinesOf(simpleCommands(line));
    const own = checksIn(pipelines, cwd);
    if (!own.length && pipelines.some(mayChangeFiles)) for (const run of runs) run.mayBeStale = true;
    const isCommit = pipelines.some(({ words }) => gitCommand(words)[0] === "commit");
    if (isCommit) runs = runs.filter((run) => run.checks[0] !== COMMIT_HOOK);
    const isRefused = isCommit && !own.length && moment.result?.failed && showsFailure(moment.result.text);
    const checks = isRefused ? [COMMIT_HOOK] : own;
    if (!checks.length) continue;
    const outcome = isRefused ? "failed" : outcomeOf(pipelines, moment.result);
    const replaces = outcome === "passed" ? covers : repeats;
    const isReplaced = (old: Check): boolean => checks.some((check) => replaces(check, old));
    const failedBefore =
      outcome === "unknown" &&
      runs.some((run) => (run.outcome === "failed" || run.failedBefore) && run.checks.some(isReplaced));
    for (const run of runs) {
      run.isPartlyCleared ||= run.outcome === "failed" && outcome === "passed" && run.checks.some(isReplaced);
      run.checks = run.checks.filter((old) => !isReplaced(old));
    }
    runs = runs.filter((run) => run.checks.length && !neverStarted(run)).slice(-MOST_RUNS);
    const output = moment.result?.text ?? "";
    runs.push({
      command: isRefused ? COMMIT_HOOK.name : line,
      outcome,
      output,
      failedBefore,
      checks,
      editsBefore: edits,
      promptsBefore: prompts,
    });
  }
  return runs.map(({ checks, editsBefore, promptsBefore, ...run }, at) => {
    const later = runs.slice(at + 1);
    // Which part failed is not known, and tests are the likeliest.
    const mayBeMended = Boolean(run.isPartlyCleared) && !checks.some(({ purpose }) => purpose === "tests");
    const hasFailed = run.outcome === "failed" && !mayBeMended;
    const isAlike = (other: Run): boolean =>
      other.checks.some((one) => checks.some(({ purpose }) => purpose === one.purpose));
    return {
      ...run,
      ...(mayBeMended && { outcome: "unknown" as const }),
      editsAfter: edits - editsBefore,
      isWholeSuite: checks.some(({ purpose, selectors }) => purpose === "tests" && !selectors.length),
      followsFailure:
        run.outcome === "passed" && runs.slice(0, at).some((each) => each.outcome === "failed" && isAlike(each)),
      othersPassed:
        hasFailed && later.some((each) => each.outcome === "passed" && each.editsBefore > editsBefore && isAlike(each)),
      isOpen:
        hasFailed &&
        prompts - promptsBefore <= RECENT_PROMPTS &&
        !checks.every((check) => later.some((each) => mayHaveCleared(each, check))),
    };
  });
}

/** A mistyped command says nothing once another has been tried. */
const neverStarted = ({ outcome, output }: Run): boolean =>
  outcome === "failed" && NEVER_STARTED.test(output.slice(0, 300)) && !COUNTS_TESTS.test(output);

const withoutVariables = (check: Check): Check => ({
  ...check,
  selectors: check.selectors.filter((word) => !/^\w+=/.test(word)),
});

/** A project's whole suite probably holds the few tests that were run by another command. */
const mayHold = ({ purpose, selectors, folder }: Check, few: Check): boolean =>
  few.selectors.length > 0 && purpose === few.purpose && !selectors.length && few.folder.startsWith(folder);

const mayHaveCleared = ({ outcome, checks }: Run, failed: Check): boolean =>
  outcome === "passed" &&
  checks.some((check) => mayHold(check, failed) || covers(withoutVariables(check), withoutVariables(failed)));
