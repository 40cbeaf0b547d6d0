// Cuts real sessions after test runs and at the ends of turns, and judges the handoff made at each cut.
import { readFileSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { createApi } from "../../src/api";
import { localScope } from "../../src/api/local";
import { simpleCommands } from "../../src/core/activity/command-line";
import { estimateTokens } from "../../src/core/estimate/estimate";
import type { Handoff } from "../../src/core/handoff/handoff";
import { outcomeOf, pipelinesOf } from "../../src/core/handoff/outcome";
import { emptyProject } from "./empty-project";
import { type FieldSession, fieldSessions } from "./field-sessions";
import { factsOf, type TestRun, testRunsIn, turnEndsIn } from "./handoff-truth";
import { printTable, put, SCRATCH } from "./rig";

/** No rule was written from these sessions. */
export const isHeldOut = ({ path }: FieldSession): boolean => /[0-3]\.jsonl$/.test(path);

/** Of each kind in one session, so that long sessions do not outweigh the rest. */
const MOST_CUTS = 3;
const COMPARED = 40;

const spread = <Cut>(cuts: Cut[]): Cut[] => cuts.filter((_, at) => at % Math.ceil(cuts.length / MOST_CUTS) === 0);
/** The program and its first operands. */
const nameOf = ({ command }: TestRun): string =>
  letters(command.replace(/^cd \S+ && |2>&1|\|.*/g, "")).slice(0, COMPARED);
const letters = (text: string): string => text.replace(/[^\p{L}\d]/gu, "");

export async function handoffAt({ path }: FieldSession, lines: string[]): Promise<Handoff> {
  const home = join(SCRATCH, `cut-${process.pid}`);
  const transcript = put(join(home, basename(path)), `${lines.join("\n")}\n`);
  const scope = localScope(emptyProject(undefined, home));
  try {
    return await createApi(() => scope).handoff({ transcript });
  } finally {
    rmSync(home, { recursive: true });
  }
}

/** The run as if a pipe had hidden its exit code, which is then a truth that the product cannot see. */
function outcomeIfPiped({ command, output }: TestRun): string {
  const printed = output.replace(/^Exit code \d+\n|^Chunk ID[\s\S]*?Output:\n/, "");
  const text = printed.trimEnd().split("\n").slice(-30).join("\n");
  return outcomeOf(pipelinesOf(simpleCommands(`${command} | tail -30`)), {
    kind: "result",
    id: "",
    text,
    status: "exit-zero",
  });
}

export type Judge = (claim: string, holds: boolean, cut: { lines: number }) => void;

export async function judgeSession(session: FieldSession, judge: Judge): Promise<void> {
  const lines = readFileSync(session.path, "utf8").split("\n");
  const facts = factsOf(session.agent, lines);
  const runs = testRunsIn(facts);
  for (const run of spread(runs.filter(({ failed }) => failed))) {
    const { check } = (await handoffAt(session, lines.slice(0, run.lines))).facts;
    const isNamed = check?.outcome === "failed" && letters(check.command).includes(nameOf(run));
    judge(`Names a failure that the ${run.evidence === "exit" ? "exit code" : "piped output"} shows`, isNamed, run);
  }
  for (const run of spread(runs.filter(({ failed }) => !failed))) {
    const { text } = (await handoffAt(session, lines.slice(0, run.lines))).checkpoint;
    const passes = text.match(/^- passed: .*/gm) ?? [];
    judge(
      "Says that a run with exit code 0 passed",
      passes.some((line) => letters(line).includes(nameOf(run))),
      run,
    );
  }
  for (const run of runs.filter(({ evidence }) => evidence === "exit")) {
    const outcome = outcomeIfPiped(run);
    if (run.failed) judge("Exit code hidden: names the failure", outcome === "failed", run);
    judge("Exit code hidden: does not say the opposite", outcome !== (run.failed ? "passed" : "failed"), run);
  }
  for (const end of spread(turnEndsIn(facts))) {
    const { checkpoint, facts: told } = await handoffAt(session, lines.slice(0, end.lines));
    const kept = letters(checkpoint.text);
    judge("Keeps the newest request", kept.includes(letters(end.request).slice(0, COMPARED)), end);
    judge("Keeps the end of the last reply", kept.includes(letters(end.reply).slice(-COMPARED)), end);
    judge("Does not call a finished turn interrupted", !told.interrupted, end);
    judge("Stays within 1,500 tokens", estimateTokens(checkpoint.text, "claude-4.7") <= 1500, end);
  }
}

export async function benchHandoff(): Promise<void> {
  const results = new Map<string, { isHeldOut: boolean; holds: boolean }[]>();
  for (const session of fieldSessions()) {
    await judgeSession(session, (claim, holds) => {
      results.set(claim, [...(results.get(claim) ?? []), { isHeldOut: isHeldOut(session), holds }]);
    });
  }
  const share = (cuts: { holds: boolean }[]): string => {
    const held = cuts.filter(({ holds }) => holds).length;
    return `${held} of ${cuts.length}, ${((100 * held) / cuts.length).toFixed(1)}%`;
  };
  const rows = [...results].map(([claim, cuts]) => [
    claim,
    ...[false, true].map((heldOut) => share(cuts.filter((cut) => cut.isHeldOut === heldOut))),
  ]);
  printTable(["The handoff", " Worked from", " Held out"], rows.sort());
}
