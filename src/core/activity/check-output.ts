// What the output of a test runner, a compiler or a linter says of its run. Tests print all manner of things, so a
// pattern matches only from the start of a line, in a form that the tool itself writes.

import { TERMINAL_CODES } from "../text";

/** The middle of a longer output is not read. */
const READ = { start: 6000, end: 14_000 };
const LONGEST_LINE = 400;
/** What a task runner or a container puts before each line. */
const TASK_PREFIX =
  /^(?:\[(?!ERROR|FAIL|error)[\w:./@-]+\] |[@\w./-]+[: ](?:test|lint|build|typecheck|check)[\w:-]*: |#\d+ [\d.]+ |[\w-]+-\d+ +\| )/;

/** A line that is nothing but counts, such as "Tests: 1 failed, 4 passed" or "297 tests, 11 failures". */
const TALLY =
  /^[\W_]*(?:(?:Test Files|Test Suites|Tests?|Suites|Specs|Results?|Summary|FAILED|ok|Executed|Finished in [^:]{1,20}|Ran)\b[^\w\n]*(?:[\d.]+s\] )?)?\d+ (?:tests?|doctests?|propert(?:y|ies)|examples?|specs?|runs|scenarios?|successes|pass(?:ed|ing)?|fail(?:ed|ing|ures?)?|errors?|skipped)\b(?:[^A-Za-z]|\b(?:tests?|doctests?|propert(?:y|ies)|examples?|specs?|runs?|assertions?|x?pass(?:ed|ing)?|x?fail(?:ed|ing|ures?)?|errors?|warnings?|skip(?:s|ped)?|pending|todo|total|excluded|invalid|ignored|deselected|flaky|reruns?|completed|successes|steps?|subtests|filtered|out|of|with|and|in|unexpected|seconds?|informations?|slow|occurred|outside|generated)\b|(?<=\d)m?s\b|(?<=\d)m\b)*$/i;
const COUNTS_FAILURES = /\b[1-9]\d* (?:tests? )?(?:fail(?:ed|ing|ures?)?|errors?)\b/i;
const COUNTS_PASSES = /\b[1-9]\d* (?:tests? )?pass(?:ed|ing)?\b|\b0 fail(?:ures?|ed)?\b/i;
const RAN_NOTHING = /^\W*(?:Executed )?0 (?:tests|examples|specs|runs)\b/;

/** The tool's own word that the run failed. */
const FAILED = [
  /^(?:--- FAIL: |FAIL(?:$|\s+\S|:)|FAILED(?:$|[ :]+[\w(|./])|FAILURES!|ERRORS!|\(fail\) |\[ +FAILED +\]|not ok \d+(?!.*# TODO))/,
  /^(?:test result: FAILED|test \S+ \.\.\. FAILED|error: (?:could not compile|test (?:run )?failed|aborting due to))/,
  /^(?:[#ℹ] fail +[1-9]|Failed! +- Failed: +[1-9]|Test Run Failed|Result: FAIL|TOTAL: \d+ FAILED|✖ +\d+ of \d+ failed|Build Summary: .* [1-9]\d* failed|Tests? Passed: \d+, Failed: [1-9]|Test summary: .*failed: [1-9])/,
  /^(?:\[ERROR\] )?Tests(?: run)?: \d+,.*\b(?:Failures|Errors): [1-9]/,
  /^(?:\[ERROR\] |\*\* |\*\*\* \d+ )?(?:BUILD|Build|TESTS?|COMPILATION) (?:FAILED|FAILURE|ERROR)\b|^FAILURE: Build failed|^> Task \S+ FAILED/,
  /^(?:\d+% tests passed, [1-9]|Executed \d+ out of \d+ tests?: .*fail|Test Suite '.*' failed|✘ Test run with|[\d:]+ \+\d+.* -\d+: Some tests failed|DONE \d+ tests.* [1-9]\d* (?:failure|error))/,
  /^(?:Found [1-9]\d* errors?\b(?!.*\b0 remaining)|✖ \d+ problems? \([1-9]|[1-9]\d* issues:$|\d+ files? inspected, [1-9]|Found \d+ warnings? and [1-9]\d* errors?|svelte-check found [1-9]|\[ERROR\] Found [1-9]|[1-9]\d* Error\(s\))/,
  /^(?:\d+ files? would be reformatted|Code style issues found|Failed to compile|error during build:|\S.{0,70}\.{4,}Failed$|\*\* \((?:CompileError|Mix)\)|== Compilation error)/,
  /^(?:g?make(?:\[\d+\])?: \*\*\* .*(?:Error \d+|Stop\.)$|ninja: build stopped|npm (?:ERR!|error) (?:Lifecycle script|Test failed|code ELIFECYCLE)|ELIFECYCLE\s|ERR_PNPM_RECURSIVE\w+|error Command failed with exit code|error: script ".*" exited with code|ERROR +(?:task|run) failed|error: [Rr]ecipe `.*` failed|task: Failed to run|Failed: +\S+#\w|NX +Running target.* failed)/,
];

/** A compiler's or a linter's finding. A test that passes may print one too. */
const FINDING = [
  /^\S+(?:\(\d+,\d+\)|:\d+(?::\d+)?)(?::| -) (?:fatal )?error\b|^error(?: TS\d+|\[[\w-]+\]):|^e: \S+\.kts?:|^\d+:\d+ +error +\S/,
  /^\S+\.go:\d+:\d+: \S|^\S+\.pyi?:\d+:\d+: [A-Z]+\d+\b|^✘ \[ERROR\]|^\[error\] \S|^error • |^\^-*\^? SC\d+ |^ERROR (?:collecting )?\S+\.py\b/,
];

/** It often comes with a failure, but proves none. */
const TROUBLE =
  /^(?:\w*(?:Error|Exception)\b|error\b|ERROR\b|fatal\b|panic: |Traceback |[✗✘×✕✖●❌] |E {2,}\S|thread '.*' panicked|\d+\) \S|Killed|Segmentation fault|Terminated|.*command not found)/;

/** The tool's own word that the whole run passed. */
const PASSED = {
  tests:
    /^(?:OK(?:$| \()|[#ℹ] fail +0$|Passed! +- Failed: +0|Test Run Successful|Result: PASS|TOTAL: \d+ SUCCESS|✔ +All specs passed|Executed \d+ out of \d+ tests?: \d+ tests? pass(?:es)?\.$|100% tests passed|\*\* TEST SUCCEEDED|✔ Test run with|Tests? Passed: [1-9]\d*, Failed: 0|Test summary: .*failed: 0|DONE [1-9]\d* tests|\[ +PASSED +\] [1-9]|(?:[\d:]+ \+\d+.*: )?All tests (?:passed|successful))/,
  checks:
    /^(?:All checks passed|Success: no issues|0 issues\.$|No issues found|Found 0 (?:errors|warnings and 0 errors)|0 errors, \d+ warnings|\d+ files? inspected, no offenses|svelte-check found 0 errors|No errors$|Checked \d+ files? in .*(?:No fixes applied|Fixed \d+ files?)\.$|All matched files use Prettier|✔ No ESLint warnings|✓ built in |Finished .*target\(s\) in|Build succeeded|Build complete!|\*\* BUILD SUCCEEDED)/,
  all: /^(?:BUILD SUCCESS(?:FUL)?\b|Tasks: +(\d+) successful, \1 total|NX +Successfully ran target)/,
};
/** The same for one of several packages, which says nothing of those that come after it. */
const PART_PASSED = /^(?:ok\s+\S+\s+(?:\(cached\)|[\d.]+s)|PASS$|test result: ok\.)/;

export function linesOf(output: string): string[] {
  const isLong = output.length > READ.start + READ.end;
  const read = isLong ? `${output.slice(0, READ.start)}…\n…${output.slice(-READ.end)}` : output;
  return read
    .replace(TERMINAL_CODES, "")
    .split(/[\r\n]+/)
    .map(bareLine)
    .filter(Boolean);
}

const bareLine = (line: string): string =>
  line.slice(0, LONGEST_LINE).replace(TERMINAL_CODES, "").trim().replace(TASK_PREFIX, "").trim();

export const saysFailed = (line: string): boolean =>
  (COUNTS_FAILURES.test(line) && TALLY.test(line)) || FAILED.some((pattern) => pattern.test(line));

export const isFinding = (line: string): boolean => FINDING.some((pattern) => pattern.test(line));

export const isTrouble = (line: string): boolean => TROUBLE.test(line);

/** What kind of run a line says has passed. */
export function saysPassed(line: string): "tests" | "checks" | "all" | "some-tests" | undefined {
  if (PASSED.tests.test(line) || (COUNTS_PASSES.test(line) && TALLY.test(line) && !RAN_NOTHING.test(line)))
    return "tests";
  if (PASSED.checks.test(line)) return "checks";
  if (PASSED.all.test(line)) return "all";
  return PART_PASSED.test(line) ? "some-tests" : undefined;
}

/** A finding counts unless the run went on to pass. */
export function failsIn(lines: string[]): boolean {
  if (lines.some(saysFailed)) return true;
  const finding = lines.findLastIndex(isFinding);
  return finding >= 0 && !lines.slice(finding).some(saysPassed);
}

/** Every failure and finding has one of these. The quick look spares a hook the patterns after most runs that pass. */
const HINT = /(?<!\b0 )(?:fail|err)|not ok|issues|offense|reformatted|stop|LIFECYCLE|✖|✘|SC\d|\.\w+:\d/i;

export const showsFailure = (output: string): boolean => HINT.test(output) && failsIn(linesOf(output));
