// Reads a checkpoint back, so that a second handoff carries the first one's content and not its text.

import type { Carried } from "../core/handoff/carried";
import type { CheckRun } from "../core/handoff/checks";
import type { Outcome } from "../core/handoff/outcome";
import { LABELS, SECTIONS } from "./handoff-words";

const FRONT_MATTER = /^name: "(.*)"\ndescription: "Handoff from .*\ntype: project\n---\n/m;
/** What a tool that reads a file puts before each line. */
const LINE_NUMBER = /^ *\d+(?:[→\t]|[:|.] ?| \| ?|$)/gm;
const FENCED = /^(`{3,})text\n[\s\S]*?\n\1$/gm;
const CHECK = /^(passed|failed|unknown): `(.*)`(?: \((.*)\))?$/;

const blocksOf = (text: string): string[] => text.trim().split(/\n{2,}/);
const isQuote = (block: string): boolean => block.startsWith(">");
const unquoted = (block: string): string => block.replace(/^> ?/gm, "");
const bulletsIn = (text: string): string[] => [...text.matchAll(/^[-*] (?!\()(.+)/gm)].map(([, item = ""]) => item);
const codesIn = (text: string): string[] => [...text.matchAll(/`([^`]+)`/g)].map(([, inside = ""]) => inside);

const after = (label: string, items: string[]): string[] =>
  items.filter((item) => item.startsWith(label)).map((item) => item.slice(label.length).trim());

function quotesUnder(label: string, section: string): string[] {
  const blocks = blocksOf(section);
  const rest = blocks.slice(blocks.indexOf(label) + 1 || blocks.length);
  const end = rest.findIndex((block) => !isQuote(block) && !block.startsWith("("));
  return rest
    .slice(0, end < 0 ? undefined : end)
    .filter(isQuote)
    .map(unquoted);
}

function checkIn(item: string): CheckRun[] {
  const [, outcome, command, asides = ""] = CHECK.exec(item) ?? [];
  const editsAfter = Number(/([\d,]+) edit/.exec(asides)?.[1]?.replaceAll(",", "") ?? 0);
  return command
    ? [{ command, outcome: outcome as Outcome, output: "", editsAfter, isCarried: true, isOpen: false }]
    : [];
}

export function readCheckpoint(given: string): Carried | undefined {
  const text = given.replaceAll("\r\n", "\n").replace(/^ *\d+\W+name: "/m.test(given) ? LINE_NUMBER : /^$/, "");
  const opening = FRONT_MATTER.exec(text);
  if (!opening) return undefined;
  const parts = text.slice(opening.index).replace(FENCED, "").split(/^## /m);
  const section = (heading: string): string => after(`${heading}\n`, parts)[0] ?? "";
  const firstQuote = (heading: string): string | undefined =>
    blocksOf(section(heading)).filter(isQuote).map(unquoted)[0];
  const [now, rules, next] = [section(SECTIONS.now), section(SECTIONS.instructions), section(SECTIONS.next)];
  const done = bulletsIn(section(SECTIONS.done));
  const isCarriedGroup = (block: string): boolean =>
    /^[-*] /.test(block) ||
    Object.values(LABELS.sources).some((label) => label !== LABELS.sources.oldTodo && block.startsWith(label));
  return {
    title: opening[1]?.replace(/\\(.)/g, "$1"),
    task: quotesUnder(LABELS.task, now)[0] ?? firstQuote(SECTIONS.now),
    followUps: quotesUnder(LABELS.followUps, now),
    // Checkpoints of 0.1.0 have a section for it.
    goal: quotesUnder(LABELS.goal, now)[0] ?? firstQuote("Goal"),
    instructions: bulletsIn(rules).filter((item) => !item.startsWith(LABELS.declined)),
    cutInstructions: Number(/^(\d+) more instruction/m.exec(rules)?.[1] ?? 0),
    declined: after(LABELS.declined, bulletsIn(rules)).flatMap(codesIn),
    commits: after(LABELS.committed, done),
    ticked: after(LABELS.ticked, done),
    edited: after(LABELS.edited, bulletsIn(section(SECTIONS.state)))
      .flatMap(codesIn)
      .reverse(),
    checks: bulletsIn(section(SECTIONS.checks)).flatMap(checkIn),
    reply: firstQuote(SECTIONS.stop),
    next: now ? blocksOf(next).filter(isCarriedGroup).flatMap(bulletsIn) : [],
    planPath: after(LABELS.plan, blocksOf(next)).flatMap(codesIn)[0],
    agentNotes: firstQuote(SECTIONS.notes),
  };
}
