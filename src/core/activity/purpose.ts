// Which commands test, check or commit the work.
import { simpleCommands, unquoted } from "./command-line";

export type CheckPurpose = "tests" | "checks";
export type CommandPurpose = CheckPurpose | "commit";

const TEST_TOOL =
  /^(?:py\.?test|unittest|nose2|tox|nox|vitest|jest|mocha|ava|tap|jasmine|karma|rspec|cucumber|behave|phpunit|pest|paratest|behat|ctest|gotestsum|ginkgo|bats|busted|prove|invoke-pester)$/i;
const CHECK_TOOL =
  /^(?:(?:vue-)?tsc|tsgo|\w*lint|golangci-lint|markdownlint\S*|(?:svelte-|shell|static|cpp|lua)check|mypy|(?:based)?pyright|flake8|rubocop|standardrb|phpstan|psalm|phpcs|clang-tidy|pre-commit|knip|javac|kotlinc|rustc|swiftc|gcc|g\+\+|clang(?:\+\+)?|msbuild|xcodebuild|ninja|make)$/i;
/** They run whatever follows. */
const LAUNCHER = /^(?:time|timeout|env|nice|sudo|xvfb-run|rtk|cross-env|npx|bunx|pnpx|uvx|if|then|else|do|!|\w+=.*)$/s;
/** Their first operands name a task, a script or another tool. */
const RUNNER =
  /^(?:npm|pnpm|yarn|bun|deno|node|tsx|turbo|nx|lerna|moon|rush|vite|next|nuxt|astro|ng|playwright|cypress|biome|uv|poetry|pdm|hatch|pipenv|pixi|conda|py|python[\d.]*|coverage|ruff|ty|cargo|go|mix|rebar3|gleam|just|mise|task|mage|g?make|cmake|meson|bazel(?:isk)?|dotnet|mvnw?|gradlew?|sbt|lein|ant|bundle|rake|rails|ruby|swift|xcodebuild|composer|php|artisan|manage\.py|dart|flutter|zig|stack|cabal|dune|forge|terraform|helm|docker(?:-compose)?|podman|doppler|dotenvx?|op|nix|devbox|direnv|(?:ba|z)?sh|pwsh|powershell)$/;
const HANDS_OVER = /^(?:run|run-script|run-many|exec|x|dlx|tool|compose|workspaces?|foreach|proxy|develop)$/;
const TAKES_VALUE =
  /^(?:-[CFfpwe]|-pl|--(?:filter|prefix|cwd|dir|directory|workspace|project|config|with|extra|group|python|env))$/;
const TEST_TASK = /(?:^|[:_.-])(?:tests?|specs?|e2e|nextest|coverage)(?:$|[:_.-])|[a-z]Tests?$|^test[A-Z]|^t$/;
const CHECK_TASK =
  /(?:^|[:_.-])(?:lint|(?:type-?)?checks?|tsc|build|compile|verify|validate|vet|clippy|analy[sz]e|credo|dialyzer|precommit|assemble)(?:$|[:_.-])|^(?:lint|compile|assemble)[A-Z]|[a-z]Check$/;
const NO_RUN = /^(?:--?help|-h|--version|--list(?:Tests)?|-list|--collect-only|--watch|--init|--dry-run)$/;
const NO_CHECK = /^(?:install|add|remove|init|clean|version|help|config|linters|dev|start|serve|fmt|format)$/;
const MOST_WORDS = 30;

const programOf = (word: string): string => unquoted(word).replace(/^.*[\\/]|(?:\.exe|\.bat|\.cmd|@[\w.]+)$/g, "");

function taskPurpose(name: string): CheckPurpose | undefined {
  return TEST_TASK.test(name) ? "tests" : CHECK_TASK.test(name) ? "checks" : undefined;
}

export function withoutLaunchers(words: string[]): string[] {
  const isLaunchers = (word: string, at: number): boolean =>
    LAUNCHER.test(word) ||
    /^-|^\d+[smh]?$/.test(word) ||
    (words[at - 1] === "rtk" && /^(?:test|lint|err)$/.test(word) && RUNNER.test(words[at + 1] ?? ""));
  const start = words.findIndex((word, at) => !isLaunchers(word, at));
  return start < 0 ? [] : words.slice(start);
}

export function checkPurposeOf(command: string[]): CheckPurpose | undefined {
  const [first = "", ...rest] = withoutLaunchers(command).slice(0, MOST_WORDS);
  const program = programOf(first);
  if (rest.some((word) => NO_RUN.test(word))) return undefined;
  const byTask = RUNNER.test(program) ? runnersPurpose(program, rest) : undefined;
  if (byTask) return byTask;
  if (rest.includes("--check") && program !== "git") return "checks";
  if (NO_CHECK.test(rest[0] ?? "")) return undefined;
  if (TEST_TOOL.test(program)) return "tests";
  if (program === "make" && rest.some((word) => /^[a-z][\w-]*$/.test(word) && word !== "all")) return undefined;
  if (CHECK_TOOL.test(program) && program !== "lint") return "checks";
  return /[\\/]/.test(first) ? scriptPurpose(first, rest) : undefined;
}

/** A project's own script. One with a command of its own, or in a temporary folder, is some other tool. */
function scriptPurpose(path: string, words: string[]): CheckPurpose | undefined {
  return /\$|\bte?mp[\\/]|\.go$/i.test(path) || /^[a-z][\w-]*$/.test(words[0] ?? "")
    ? undefined
    : taskPurpose(programOf(path));
}

function runnersPurpose(runner: string, words: string[]): CheckPurpose | undefined {
  if (runner === "node" && words.includes("--test")) return "tests";
  if (runner === "cypress") return words[0] === "run" ? "tests" : undefined;
  if (runner === "cmake") return words.includes("--build") ? "checks" : undefined;
  if (/^(?:mvn|gradle|xcodebuild|make|sbt)/.test(runner)) {
    const purposes = words.filter((word, at) => word[0] !== "-" && words[at - 1] !== "-x").map(taskPurpose);
    const builds = runner.startsWith("mvn") && words.some((word) => /^(?:package|install)$/.test(word));
    return purposes.includes("tests") ? "tests" : builds || purposes.includes("checks") ? "checks" : undefined;
  }
  if (/^(?:docker|podman)/.test(runner) && !words.some((word) => /^(?:run|exec|build)$/.test(word))) return undefined;
  // A container's or a workspace's name comes before the command.
  let names = /^(?:docker|podman)/.test(runner) || words[0] === "workspace" ? 1 : 0;
  for (const [at, word] of words.entries()) {
    if (/^-(?:[ce]|[Cc]ommand)$/.test(word) && !names)
      return purposeIn(unquoted(words[at + 1] ?? ""), /sh(?:ell)?$/.test(runner));
    if (/^[-+]/.test(word) || HANDS_OVER.test(word) || TAKES_VALUE.test(words[at - 1] ?? "")) continue;
    if (word !== "build" && names-- > 0) continue;
    return (/[\s/\\]|^\w+=/.test(word) ? undefined : taskPurpose(word)) ?? checkPurposeOf(words.slice(at));
  }
  return undefined;
}

function purposeIn(script: string, isShell: boolean): CheckPurpose | undefined {
  const purposes = isShell ? simpleCommands(script).map(({ words }) => checkPurposeOf(words)) : [];
  return purposes.find(Boolean);
}

/** Such as `commit`, with the words after it. */
export function gitCommand(command: string[]): string[] {
  const [program, ...words] = withoutLaunchers(command);
  const start = words.findIndex((word, at) => word[0] !== "-" && !/^-[Cc]$/.test(words[at - 1] ?? ""));
  return program === "git" && start >= 0 ? words.slice(start) : [];
}

export function purposeOf(line: string): CommandPurpose | undefined {
  const commands = simpleCommands(line);
  if (commands.some(({ words }) => gitCommand(words)[0] === "commit")) return "commit";
  return commands.map(({ words }) => checkPurposeOf(words)).find(Boolean);
}
