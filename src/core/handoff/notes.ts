// All that a checkpoint says, drawn from a session's story and from the checkpoint that it began with.

import { projectPath } from "../activity/items";
import { isFiller } from "../activity/prompts";
import { pushBounded, unique } from "../collections";
import type { Action } from "../events";
import { type Carried, CHECKPOINT, withoutResumePrompt } from "./carried";
import type { CheckRun } from "./checks";
import { editedFiles } from "./edited";
import { instructionsIn } from "./instructions";
import { type Clean, isBare, type Now, nowOf } from "./now";
import type { PlanNotes } from "./plan-notes";
import { closingQuestion, listedAsRemaining, remainingIn } from "./remaining";
import { type Request, requestsIn } from "./requests";
import { replyBefore, type Stop, stopOf } from "./stop";
import { commandIn, editedBy, isDeed, isOvertaken, type Moment, tookEffect } from "./story";

export interface WorkingTree {
  /** Absent on a detached head. */
  branch?: string;
  uncommitted: string[];
}

export interface Material {
  title: string;
  cwd?: string;
  moments: Moment[];
  queued: string[];
  logsResults: boolean;
  checks: CheckRun[];
  commits: string[];
  plan: PlanNotes;
  tree?: WorkingTree;
  carried?: Carried;
  agentNotes?: string;
}

export interface Notes extends Now, Pick<Material, "title" | "checks" | "commits" | "plan" | "tree" | "agentNotes"> {
  carriedNotes?: string;
  instructions: string[];
  cutInstructions: number;
  declined: string[];
  ticked: string[];
  edited: string[];
  /** Files were edited, and nothing that came after could have committed them. */
  isUncommitted: boolean;
  stop: Stop;
  /** The reply that a short request answers, while the agent is still at work on that request. */
  priorReply?: string;
  /** The last reply of the session before, where this one has none. */
  carriedReply?: string;
  queued: string[];
  remaining: Record<"reply" | "summary" | "checkpoint", string[]>;
  question?: string;
}

const MOST = { files: 300, commits: 30, outputs: 3, declined: 3 };

export function takeNotes(material: Material, clean: Clean): Notes {
  const { moments, carried, plan, tree, cwd } = material;
  const maybe = (text: string | undefined): string | undefined => text && clean(text);
  const said = requestsIn(moments)
    .map((request) => ({ ...request, text: withoutResumePrompt(request.text) }))
    .filter(({ text }) => text && !(carried && CHECKPOINT.test(text)));
  const stop = stopOf(moments, material.logsResults);
  const reply = maybe(stop.reply);
  const isCurrent = reply && !stop.isReplyOlder && !stop.callsAfterReply;
  const newest = said.at(-1);
  const isUnderWay = newest && isBare(newest) && stop.callsAfterReply && !stop.isReplyOlder;
  const lastEdit = moments.findLastIndex((moment) =>
    editedBy(moment).some((path) => !/^(?:\/|\w:)/.test(projectPath(path, cwd))),
  );
  const summaryAt = moments.findLastIndex((moment) => moment.kind === "injected" && moment.summary);
  const summary = moments[summaryAt];
  const edited = editedFiles(moments, carried?.edited ?? [], cwd);
  const failures = material.checks.filter(({ outcome }) => outcome === "failed").slice(-MOST.outputs);
  return {
    title: clean(material.title),
    ...nowOf(said, moments, carried, clean),
    instructions: unique([...(carried?.instructions ?? []).map(clean), ...standing(said, clean)]),
    cutInstructions: carried?.cutInstructions ?? 0,
    declined: unique([...(carried?.declined ?? []), ...declinedCommands(moments)])
      .slice(-MOST.declined)
      .map(clean),
    commits: unique([...(carried?.commits ?? []), ...material.commits])
      .slice(-MOST.commits)
      .map(clean),
    ticked: unique([...(carried?.ticked ?? []), ...plan.ticked]).map(clean),
    tree: tree && {
      branch: maybe(tree.branch),
      uncommitted: tree.uncommitted.map((path, at) => (at < MOST.files ? clean(path) : "")),
    },
    edited: unique(edited.reverse()).map((path, at) => (at < MOST.files ? clean(path) : "")),
    checks: material.checks.map((run) => ({
      ...run,
      command: clean(withoutOwnFolder(run.command, cwd)),
      output: failures.includes(run) ? clean(run.output) : "",
    })),
    stop: { ...stop, reply, call: stop.call && cleanCall(stop.call, cwd, clean) },
    isUncommitted: lastEdit >= 0 && !moments.slice(lastEdit).some(mayCommit),
    priorReply: isUnderWay ? maybe(replyBefore(moments, newest.at).text) : undefined,
    carriedReply: reply ? undefined : maybe(carried?.reply),
    plan: cleanPlan(plan, clean),
    queued: material.queued.filter((text) => !isFiller(text)).map(clean),
    remaining: {
      reply: isCurrent ? remainingIn(reply) : [],
      summary:
        summary?.kind === "injected" && !isOvertaken(moments, summaryAt) ? listedAsRemaining(clean(summary.text)) : [],
      checkpoint: carried && summaryAt < 0 && !isOvertaken(moments, 0) ? carried.next.map(clean) : [],
    },
    question: isCurrent ? closingQuestion(reply) : undefined,
    agentNotes: maybe(material.agentNotes?.trim()),
    carriedNotes: maybe(carried?.agentNotes),
  };
}

/** Only the few messages that hold an order are worth a scan for secrets. */
function standing(said: Request[], clean: Clean): string[] {
  return said.flatMap((request) => {
    const isNewest = request === said.at(-1);
    const hasOrders = request.occasion !== "answer" && instructionsIn(request.text, isNewest).length > 0;
    return hasOrders ? instructionsIn(clean(request.text), isNewest) : [];
  });
}

/** Those of the latest turns that the user refused, and that were not allowed later. */
function declinedCommands(moments: Moment[]): string[] {
  let declined: string[] = [];
  // A message may have been reworded, and the rest must be the same.
  const wordsOf = (command: string): string[] => command.replace(/"[^"]*"|'[^']*'/g, "").match(/\S+/g) ?? [];
  for (const deed of moments.filter(isDeed)) {
    if (deed.action.type !== "command" || !commandIn(deed)) continue;
    const { command } = deed.action;
    const words = new Set(declined.length ? wordsOf(command) : []);
    const isRepeated = (earlier: string): boolean => wordsOf(earlier).every((word) => words.has(word));
    if (deed.result || tookEffect(deed)) declined = declined.filter((earlier) => !isRepeated(earlier));
    if (deed.result?.status === "declined") pushBounded(declined, command, MOST.declined);
  }
  return declined;
}

/** A subagent, a script or another tool can commit too. */
const mayCommit = (moment: Moment): boolean =>
  isDeed(moment) &&
  (/^(?:dispatch|other)$/.test(moment.action.type) ||
    /commit|release|push|merge|rebase|amend|\.sh\b/.test(commandIn(moment) ?? ""));

function withoutOwnFolder(command: string, cwd: string | undefined): string {
  // Where the shell stood does not matter to a command that names its folder in full.
  const line = command.replace(/^cd "[^"]*" && (?=cd "?\/)/, "");
  const own = [`cd ${cwd} && `, `cd "${cwd}" && `].find((start) => line.startsWith(start));
  const rest = line.slice(own?.length).trim();
  return cwd ? rest.replace(`cd ${cwd}/`, "cd ").replace(`cd "${cwd}/`, 'cd "') : rest;
}

function cleanCall(action: Action, cwd: string | undefined, clean: Clean): Action | undefined {
  if (action.type === "command") return { type: "command", command: clean(action.command) };
  if (action.type === "edit") return { type: "edit", paths: action.paths.map((path) => clean(projectPath(path, cwd))) };
  if (action.type === "other") return { type: "other", name: clean(action.name) };
  return action.type === "propose-plan" ? { type: "propose-plan", markdown: "" } : undefined;
}

function cleanPlan(plan: PlanNotes, clean: Clean): PlanNotes {
  const cleanTitles = <Item extends { title: string }>(items: Item[]): Item[] =>
    items.map((item) => ({ ...item, title: clean(item.title) }));
  return {
    ...plan,
    markdown: plan.markdown && clean(plan.markdown),
    tasks: cleanTitles(plan.tasks),
    waves: plan.waves.map(cleanTitles),
    todos: cleanTitles(plan.todos),
  };
}
