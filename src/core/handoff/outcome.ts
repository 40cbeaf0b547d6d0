// Whether the checks in one command line passed. The line's exit code is only that of its last command.

import { failsIn, isTrouble, linesOf, saysFailed, saysPassed } from "../activity/check-output";
import type { SimpleCommand } from "../activity/command-line";
import { type CheckPurpose, checkPurposeOf } from "../activity/purpose";
import type { ToolResult } from "../events";

export type Outcome = "passed" | "failed" | "unknown";

/** A command with those that its output is piped through. */
export interface Pipeline extends SimpleCommand {
  filters: string[][];
  purpose?: CheckPurpose;
}

export function pipelinesOf(commands: SimpleCommand[]): Pipeline[] {
  const pipelines: Pipeline[] = [];
  for (const { words, next } of commands) {
    const open = pipelines.at(-1);
    if (open?.next === "|") Object.assign(open, { next, filters: [...open.filters, words] });
    else pipelines.push({ words, next, filters: [], purpose: checkPurposeOf(words) });
  }
  return pipelines;
}

const isEcho = ({ words }: Pipeline): boolean => /^(?:echo|printf)$/.test(words[0] ?? "");

/** `all` is the whole line, and has at least one check. */
export function outcomeOf(all: Pipeline[], result: ToolResult | undefined): Outcome {
  if (!result) return "unknown";
  const lines = linesOf(result.text);
  const checks = all.filter(({ purpose }) => purpose);
  const exits = checks.map((check) => exitOf(check, all, result, lines));
  if (exits.every((exit) => exit === "passed")) {
    // A script can swallow an exit code, but what else the line printed may be about some other run.
    const isAlone = all.every((each) => each.purpose || /^(?:cd|export|source|\w+=.*)$/.test(each.words[0] ?? ""));
    return isAlone && lines.some(saysFailed) && !endsInPass(lines) ? "failed" : "passed";
  }
  if (exits.includes("failed") || failsIn(lines)) return "failed";
  const isShown = (check: Pipeline): boolean => showsPass(check, lines, checks);
  const hasPassed = checks.every((check, at) => exits[at] === "passed" || isShown(check));
  return hasPassed && result.status !== "running" ? "passed" : "unknown";
}

/** Tests of a tool that runs tests print failures of their own, before the runner's verdict. */
function endsInPass(lines: string[]): boolean {
  const verdict = lines.findLastIndex((line) => /^(?:tests|all|some-tests)$/.test(saysPassed(line) ?? ""));
  return verdict > lines.findLastIndex(saysFailed) + 3;
}

/** What the exit code says of one check. */
function exitOf(check: Pipeline, all: Pipeline[], { failed, status }: ToolResult, lines: string[]): Outcome {
  const at = all.indexOf(check);
  const [before, after] = [all.slice(0, at), all.slice(at + 1)];
  const keepsPipes = before.some(({ words }) => words.includes("pipefail"));
  const isHeard = ({ filters }: Pipeline): boolean =>
    filters.every(([filter]) => keepsPipes && /^(?:tail|tee|cat)$/.test(filter ?? ""));
  if (check.next === "&" || /^(?:if|!|do)$/.test(check.words[0] ?? "") || before.at(-1)?.next === "||")
    return "unknown";
  const echoed = after[0] && check.next === ";" ? echoedCode(after[0], all, lines, isHeard(check)) : undefined;
  if (echoed !== undefined) return echoed ? "failed" : "passed";
  if (!isHeard(check) || ![check, ...after].slice(0, -1).every(({ next }) => next === "&&")) return "unknown";
  if (status === "exit-zero") return "passed";
  return failed && after.every((each) => (each.purpose && isHeard(each)) || isEcho(each)) ? "failed" : "unknown";
}

/** Agents often follow a check with `echo "exit: $?"`. */
function echoedCode(echo: Pipeline, all: Pipeline[], lines: string[], isHeard: boolean): number | undefined {
  const said = ({ words }: Pipeline): string => words.slice(1).join(" ").replace(/["']/g, "");
  const [label = "", end] = said(echo).split(isHeard ? "$?" : /\$\{PIPESTATUS\[0\]\}/);
  if (!isEcho(echo) || end === undefined || all.filter((each) => said(each) === said(echo)).length > 1)
    return undefined;
  const codes = lines.filter((line) => line.startsWith(label) && line.endsWith(end));
  const code = codes.map((line) => line.slice(label.length, line.length - end.length)).findLast((n) => /^\d+$/.test(n));
  return code === undefined ? undefined : Number(code);
}

function showsPass({ purpose, filters }: Pipeline, lines: string[], checks: Pipeline[]): boolean {
  const hasEnd = filters.every((words) => keepsEnd(words, lines.length));
  const isOnlyCheck = checks.length === 1;
  const verdicts = lines.map(saysPassed).map((kind) => (kind === "some-tests" ? hasEnd && "tests" : kind));
  // One word of success cannot speak for two checks, and a build's says nothing of the tests that follow it.
  const fits = (kind: unknown): boolean =>
    kind === purpose ? hasEnd || purpose === "tests" : isOnlyCheck && (kind === "all" || (hasEnd && kind === "tests"));
  const isOnlyOfItsKind = checks.filter((check) => check.purpose === purpose).length === 1;
  const verdict = verdicts.findLastIndex(fits);
  return isOnlyOfItsKind && verdict >= 0 && !lines.slice(verdict).some(isTrouble);
}

/** Whether a filter lets the end of the output through, where a failure would be told. */
function keepsEnd([filter = "", ...words]: string[], lines: number): boolean {
  if (filter === "head") return lines < Number(/\d+/.exec(words.join(" "))?.[0] ?? 10) / 2;
  if (/^(?:e?grep|rg)$/.test(filter))
    return /fail/i.test(words.join(" ")) !== words.some((word) => /^-\w*v/.test(word));
  return /^(?:tail|tee|cat)$/.test(filter);
}
