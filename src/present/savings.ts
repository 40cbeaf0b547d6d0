// The habits that cost most, in words. It is also their JSON.

import type { FixedPart } from "../core/events";
import type { HabitRule } from "../core/savings/charges";
import type { Amount, Culprit, Finding } from "../core/savings/findings";
import { clip, fileName, listed, plural } from "../core/text";
import type { Period } from "../core/usage/period";
import type { Spend } from "../core/usage/usage-report";
import { dollars, dotted, duration, listPrice, percent, sessionTitle, short } from "./format";
import { wrapped } from "./terminal";

export interface SavingsFacts {
  period: Period;
  spend: Spend;
  sessions: number;
  /** How many of them have no transcript to read. */
  unread: number;
  findings: Finding[];
  otherMisses?: Amount;
}

export interface SessionCost {
  agent: string;
  id: string;
  project: string;
  tokens: number;
  cost: number | null;
}

export interface FindingView
  extends Pick<Finding, "rule" | "tokens" | "cost" | "share" | "times" | "avoidable" | "shared" | "isMinor"> {
  title: string;
  /** The cost and its share, written out. */
  figure: string;
  /** The evidence. */
  text: string;
  /** The one thing to do. */
  action: string;
  sessions: SessionCost[];
  /** The costliest sessions, as they are shown. */
  leading: { id: string; title: string; origin: string; figure: string }[];
  more: string | null;
}

export interface SavingsView extends Period {
  /** The period's spend in dollars, as `usage` gives it. */
  cost: number | null;
  headline: string;
  findings: FindingView[];
  notes: string[];
}

export const NAMED_SESSIONS = 3;

const PARTS: Record<FixedPart, [name: string, action: string]> = {
  instructions: [
    "instruction files",
    "Shorten the instruction files: move what few tasks need into files that they link to.",
  ],
  skills: ["the list of skills", "Turn off the skills and plugins that this work does not use."],
  mcp: ["MCP servers", "Turn off the MCP servers that this work does not use."],
  agents: ["the list of subagents", "Remove the subagent definitions and plugins that this work does not use."],
};

const about = (amount: number): string => `${amount < 0 ? "−" : ""}≈${dollars(Math.abs(amount))}`;
const isWorthSaying = (amount: number | null): amount is number => amount !== null && amount >= 0.005;
const inSessions = ({ sessions }: Finding): string => `in ${plural(sessions.length, "session")}`;
const each = ({ meanSize, times }: Finding): string => `${short(meanSize)} tokens${times > 1 ? " on average" : ""}`;

const hasLost = ({ cost }: Culprit): boolean => cost !== null && cost < 0;

interface Words {
  title: string;
  evidence: (string | false | undefined)[];
  action: string;
}

const WORDS: Record<HabitRule, (finding: Finding) => Words> = {
  "cold-return": coldReturn,
  "model-switch": (finding) => ({
    title: "Changing model in mid-session",
    evidence: [
      `${plural(finding.times, "change")} of model ${inSessions(finding)} wrote the context to the cache again, ${each(finding)}.`,
      "This is what that cost beyond reading it. A cheaper model may have made up for it.",
    ],
    action: "Choose the model as a session starts, and give a side job on another model to a subagent.",
  }),
  "long-session": (finding) => ({
    title: "Going on in a heavy session (simulated)",
    evidence: [
      `Leeway would have advised starting afresh or compacting ${plural(finding.times, "time")} ${inSessions(finding)}, at ${each(finding)}.`,
      "This is what doing so would have saved, after the cost of each move.",
      finding.sessions.some(hasLost) &&
        `In ${finding.sessions.filter(hasLost).length} of them it would have cost more.`,
      "It is a simulation, which assumes that the work would have gone the same way.",
    ],
    action: "When Leeway says to start afresh or compact, do it before the next prompt.",
  }),
  "fixed-prompt": fixedPrompt,
  "same-file": (finding) => ({
    title: `Reading ${finding.name ?? "one file"} whole`,
    evidence: [
      `It was read whole ${plural(finding.times, "time")} ${inSessions(finding)}, at about ${each(finding)}.`,
      "This is the cost of those reads and of carrying them afterwards. Part of the file was needed, so not all can be saved.",
    ],
    action: "Split the file, or tell the agent in its instructions to search it and read only the part that it needs.",
  }),
  "noisy-command": (finding) => ({
    title: `The output of ${finding.name ?? "one command"}`,
    evidence: [
      `It was long ${plural(finding.times, "time")} ${inSessions(finding)}, at about ${each(finding)}.`,
      "This is the cost of that output and of carrying it afterwards. Some of it was needed, so not all can be saved.",
    ],
    action:
      "Keep running it, but give the agent a quieter form in its instructions: fewer lines, or only the failures or fields that it needs.",
  }),
};

function coldReturn(finding: Finding): Words {
  const { times, avoidable, pauses: { medianMs = 0, midTurn = 0 } = {} } = finding;
  const leave = "After a break, hand a large session off to a new one instead of going on in it.";
  const finish = "Finish or compact a large session before you step away, while its cache is still warm.";
  const paysToLeave = midTurn < times && (avoidable === null || avoidable >= (finding.cost ?? 0) / 4);
  return {
    title: "Coming back to a cold cache",
    evidence: [
      `${plural(times, "pause")} ${inSessions(finding)} (${times > 1 ? "median " : ""}${duration(medianMs)}) outlasted the cache, and the context was written again, ${each(finding)}.`,
      "This is what that cost beyond reading it.",
      midTurn > 0 && `${plural(midTurn, "pause")} came within a turn, as when a tool or an approval is awaited.`,
      avoidable !== null &&
        (isWorthSaying(avoidable)
          ? `A new session costs something too: starting afresh at those prompts would have avoided ${about(avoidable)}.`
          : "Starting afresh would have cost about as much."),
    ],
    action: paysToLeave ? leave : finish,
  };
}

function fixedPrompt(finding: Finding): Words {
  const { times, meanSize, parts = [], sessions } = finding;
  const named = parts.map(({ part, tokens }) => `${PARTS[part][0]} ≈${short(tokens)}`);
  // One part is worth naming alone only if most sessions show it, and it is a good deal of the whole.
  const largest = parts.find((part) => part.sessions >= sessions.length / 2 && part.tokens >= meanSize / 8);
  return {
    title: "A large fixed prompt",
    evidence: [
      `${plural(times, "request")} ${inSessions(finding)} each carried a fixed prompt, of ${each(finding)}.`,
      "The agent’s own part cannot be cut, so only what is added to it could be saved.",
      named.length > 0
        ? `Where the logs say, it typically includes ${listed(named)}.`
        : "These logs do not say what it holds. In Claude Code, /context lists the parts.",
    ],
    action: largest
      ? PARTS[largest.part][1]
      : "Turn off the MCP servers, plugins and skills that this work does not use, and shorten the instruction files.",
  };
}

const amountOf = ({ cost, tokens }: Pick<Culprit, "cost" | "tokens">): string =>
  cost === null ? `${short(tokens)} tokens` : about(cost);

const withShare = (amount: Amount): string => `${amountOf(amount)}, ${percent(100 * amount.share)} of the spend`;

function sessionCost({ key, project, tokens, cost }: Culprit): SessionCost {
  const [agent = "", ...id] = key.split(":");
  return { agent, id: id.join(":"), project, tokens, cost };
}

function findingView(finding: Finding): FindingView {
  const { rule, tokens, cost, share, times, avoidable, shared, isMinor, sessions } = finding;
  const { title, evidence, action } = WORDS[rule](finding);
  const overlap = isWorthSaying(shared) && `${about(shared)} of the cost is also counted in the simulation.`;
  const limit =
    rule === "fixed-prompt" && avoidable !== null ? `, of which up to ${about(avoidable)} is avoidable` : "";
  const others = sessions.length - NAMED_SESSIONS;
  return {
    rule,
    title,
    figure: `${withShare(finding)}${limit}`,
    text: [...evidence, overlap].filter(Boolean).join(" "),
    action,
    tokens,
    cost,
    share,
    times,
    avoidable,
    shared,
    isMinor,
    sessions: sessions.map(sessionCost),
    leading: sessions.slice(0, NAMED_SESSIONS).map((session) => ({
      id: sessionCost(session).id,
      title: sessionTitle(session.title),
      origin: dotted([clip(fileName(session.project), 20), sessionCost(session).id.slice(0, 13)]),
      figure: amountOf(session),
    })),
    more: others > 0 ? `and ${plural(others, "more session")}` : null,
  };
}

const worthChanging = <T extends Pick<Finding, "isMinor">>(findings: T[]): T[] =>
  findings.filter(({ isMinor }) => !isMinor);

function headlineOf({ period: { since, until }, spend, sessions, unread, findings }: SavingsFacts): string {
  const when = `${since ? ` from ${since}` : ""}${until ? ` up to ${until}` : ""}`;
  if (!sessions) return `No usage was found${when}, so there is nothing to save.`;
  const scope = `${plural(sessions, "session")}${when}${spend.cost === null ? "" : `, which cost ${listPrice(spend)}`}`;
  if (unread === sessions) return `Nothing can be told of ${scope}: no transcript is left to read.`;
  const { length } = worthChanging(findings);
  if (!length) return `Nothing worth changing in ${scope}.`;
  return `${plural(length, "habit")} worth changing in ${scope}.`;
}

export function savingsView(facts: SavingsFacts): SavingsView {
  const { period, spend, sessions, unread, findings, otherMisses } = facts;
  const amounts = [...findings, ...(otherMisses ? [otherMisses] : [])];
  const minor = findings
    .filter(({ isMinor }) => isMinor)
    .map((each) => `${WORDS[each.rule](each).title} (${amountOf(each)})`);
  const notes = [
    minor.length > 0 && `Little could be saved on each of these: ${minor.join("; ")}.`,
    otherMisses &&
      `${withShare(otherMisses)}, went on ${plural(otherMisses.times, "request")} that missed the cache after no long pause or change of model. That is not counted as a habit, since the agent or its vendor often causes it. Changing MCP servers or effort in mid-session can too.`,
    amounts.some(({ cost }) => cost !== null) &&
      "Costs are at API list prices, and only main conversations are examined. A subscription is not billed so, but its limits drain in step.",
    amounts.some(({ hasUnpriced }) => hasUnpriced) &&
      "Models with no price are left out of the dollars. In the shares and the order they count as a middling model.",
    findings.length > 1 &&
      findings.some(({ rule }) => rule === "long-session") &&
      "The simulation overlaps the other findings, so do not add them up.",
    unread > 0 &&
      unread < sessions &&
      `The spend includes ${plural(unread, "session")} whose transcript could not be found or read.`,
  ];
  return {
    ...period,
    cost: spend.cost,
    headline: headlineOf(facts),
    findings: findings.map(findingView),
    notes: notes.flatMap((note) => note || []),
  };
}

const COLUMNS = 80;
const INDENT = 3;

export function savingsText({ headline, findings, notes }: SavingsView): string {
  const indented = (text: string, by = INDENT): string => `${" ".repeat(by)}${wrapped(text, by)}`;
  const blocks = worthChanging(findings).map(({ title, figure, text, action, leading, more }, place) => {
    const width = Math.max(...leading.map((session) => session.figure.length));
    const rows = leading.map((session) => {
      const start = `${" ".repeat(INDENT)}  ${session.figure.padStart(width)}  `;
      const room = COLUMNS - start.length - session.origin.length - " ()".length;
      return `${start}${wrapped(`${clip(session.title, room)} (${session.origin})`)}`;
    });
    const heading = `${place + 1}. ${wrapped(`${title}: ${figure}`, INDENT)}`;
    return [heading, indented(text), indented(`Do: ${action}`), ...rows, ...(more ? [indented(more, INDENT + 2)] : [])];
  });
  return [[wrapped(headline)], ...blocks, ...notes.map((note) => [wrapped(note)])]
    .filter((lines) => lines.length)
    .map((lines) => lines.join("\n"))
    .join("\n\n");
}
