// The words for a step, for what entered the context, and for a saving.

import { groupBy, maxBy } from "../core/collections";
import type { Range } from "../core/estimate/range";
import type { StepSize } from "../core/steps/cutter";
import type { Step } from "../core/steps/journal";
import type { Saving, SavingRule } from "../core/steps/savings";
import type { Work } from "../core/steps/work";
import { clip, fileName } from "../core/text";
import type { Usage } from "../core/tokens";
import { capitalise, short } from "./format";
import { itemLabel, SUBJECTS } from "./items";

export interface StepView extends StepSize {
  name: string;
  open: boolean;
  driver: string;
  /** `instruction` is the same advice, worded for the agent. */
  saving: { rule: SavingRule; text: string; instruction: string; tokens: Range } | null;
  usage: Usage | null;
  line: number;
}

export function stepView({ name, work, driver, saving, ...figures }: Step): StepView {
  return {
    ...figures,
    name: stepName({ name, work }),
    driver: driver ? itemLabel(driver) : "nothing yet",
    saving: saving && savingView(saving),
  };
}

export function stepName({ name, work }: Pick<Step, "name" | "work">): string {
  if (!name) return describeWork(work);
  return name.continued ? `${name.text} (continued)` : name.text;
}

const LONGEST_PAIR = 28;

function describeWork({ edited, read, delegated, first }: Work): string {
  const achievements = [
    delegated.length > 0 && (delegated.length > 1 ? `run ${delegated.length} subagents` : `delegate “${delegated[0]}”`),
    edited.length > 0 && `edit ${describeFiles(edited)}`,
    first["propose-plan"] !== undefined && "propose a plan",
  ].filter(Boolean);
  const checks = [first.tests ? "run tests" : first.checks && "run checks", first.commit && "commit"].filter(Boolean);
  const study =
    (read.length > 0 && `read ${describeFiles(read)}`) ||
    (first.fetch && `look up ${clip(first.fetch, 45)}`) ||
    (!checks.length && first.command && `run ${clip(first.command, 45)}`) ||
    (!checks.length && first.search && `search ${clip(first.search, 45)}`) ||
    (first.other && `use ${first.other}`);
  const parts = [...(achievements.length ? achievements : [study]), ...checks].filter(Boolean);
  return capitalise(parts.join(", ") || "reply");
}

function describeFiles(paths: string[]): string {
  const names = paths.map((path) => clip(fileName(path), 32));
  if (names.length === 1 || (names.length === 2 && names.join("").length <= LONGEST_PAIR)) return names.join(" and ");
  const byFolder = groupBy(paths, (path) => path.split("/").at(-2) ?? "");
  const [folder, inFolder = []] = maxBy(byFolder, ([, files]) => files.length) ?? [];
  if (folder && inFolder.length === paths.length) return `${paths.length} files in ${folder}/`;
  return `${names[0]} and ${names.length - 1} more`;
}

type Advice = (subject: string, spent: string) => [text: string, instruction: string];

const ADVICE: Record<SavingRule, Advice> = {
  "large-read": (file, spent) => [
    `${file} was read whole (≈${spent}). Search it first, then read the matching part.`,
    `Search ${file} for what you need and read only that part, not the whole file.`,
  ],
  "repeated-read": (subject) => [
    `${subject} was read again, unchanged. Reuse the earlier result.`,
    `You already have the result for ${subject}. Reuse it unless it has changed.`,
  ],
  "wide-output": (command, spent) => [
    `${command} printed ≈${spent}. Narrow its paths, fields, dates or count.`,
    `Keep the output of ${command} short: narrow its paths, fields or count, or save it to a file and search that.`,
  ],
  "oversized-context": (_, spent) => [
    `This request began with ${spent} of earlier work in the context. Summarise what is settled, or hand off.`,
    "Summarise what is settled in a few lines, so that the next task can start from that summary.",
  ],
  "long-output": (_, spent) => [
    `One reply ran to ≈${spent}. Ask for a shorter form.`,
    "Answer briefly. Give the conclusion and what I must decide, and refer to files instead of quoting them.",
  ],
  "repeated-failure": (call) => [
    `${call} kept failing the same way with nothing changed. Read the error and change approach.`,
    `${call} keeps failing the same way. Read the error and change your approach before you run it again.`,
  ],
  "excess-examples": (count, spent) => [
    `The prompt held ${count} near-identical examples (≈${spent}). Keep one, unless they are to be compared.`,
    "Work from one of the examples. The others have the same shape.",
  ],
};

const WIDE_SEARCH: Advice = (query, spent) => [
  `The search “${query}” returned ≈${spent}. Narrow its pattern or paths, or cap its results.`,
  "Keep searches narrow: give a precise pattern and path, and cap the number of results.",
];

const WIDE_CHECK: Advice = (command, spent) => [
  `${command} printed ≈${spent}. Still run it, but print only the failures and the totals.`,
  `Keep running ${command}, but print only its failures and totals: use a quiet reporter, or save the output and search it.`,
];

function adviceFor({ rule, type, isCheck }: Saving): Advice {
  if (rule === "wide-output" && type === "search") return WIDE_SEARCH;
  return rule === "wide-output" && isCheck ? WIDE_CHECK : ADVICE[rule];
}

function savingView(saving: Saving): StepView["saving"] {
  const { rule, subject, type = "other", spent, tokens } = saving;
  const [text, instruction] = adviceFor(saving)(SUBJECTS[type] ?? subject, short(spent));
  return { rule, text, instruction, tokens };
}
