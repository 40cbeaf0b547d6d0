// Every command, with its help. Those that agents call all day are bundled here; the rest load when they are run.

import { openLocal } from "../api/local";
import { checkCommand, wavesCommand } from "./commands/check";
import { hookCommand, statusLineCommand } from "./commands/hook";
import type { Invocation } from "./commands/invocation";
import { sessionsCommand } from "./commands/sessions";

export interface Command {
  operands?: string;
  summary: string;
  /** By name: the value's placeholder, or "" for a flag, and what it does. */
  options: Record<string, [value: string, help: string]>;
  /** An agent runs it, and takes any failure for a veto or shows it to the user. So it never fails. */
  unobtrusive?: boolean;
  /** What could not be read is part of its answer, and no warning beside it. */
  listsProblems?: boolean;
  run(invocation: Invocation): Promise<void>;
}

const JSON_FLAG: Command["options"] = { json: ["", "print JSON"] };
const PLAN_OPTION: Command["options"] = {
  plan: ["FILE", "a Markdown plan, whose unfinished tasks are the work to come"],
};
const SELECTION_OPTIONS: Command["options"] = {
  since: ["DAY", "from this day on: YYYY-MM-DD, or a period's first day"],
  until: ["DAY", "up to and including this day, or a period's last day"],
  project: ["PROJECT", "only this folder or project, with its worktrees"],
  timezone: ["ZONE", "cut days in this time zone, such as Europe/Paris"],
};

const connection = (direction: "connect" | "disconnect", summary: string): Command => ({
  operands: "AGENT",
  summary,
  options: { "dry-run": ["", "only show the change"], yes: ["", "do not ask first"], ...JSON_FLAG },
  run: async (invocation) => (await import("./commands/connect")).connectCommand(invocation, direction),
});

export const COMMANDS: Record<string, Command> = {
  sessions: {
    summary: "Every active session, the gravest first (also with no command)",
    options: { watch: ["", "redraw as they change, until Ctrl+C"], ...JSON_FLAG },
    run: sessionsCommand,
  },
  check: {
    operands: "[TRANSCRIPT|ID]",
    summary: "Should I go on, compact or start afresh?",
    options: {
      why: ["", "add the figures behind the answer"],
      ...PLAN_OPTION,
      tasks: ["N", "the number of tasks to come"],
      keep: ["", "let that number hold for the session everywhere"],
      "clear-tasks": ["", "clear a number that was kept"],
      ...JSON_FLAG,
    },
    run: checkCommand,
  },
  report: {
    operands: "[TRANSCRIPT]",
    summary: "Steps, alerts, savings, subagent routes and speed",
    options: {
      "alert-interval": ["N", "tokens between alerts"],
      routes: ["", "print only the route log, as JSON Lines"],
      ...JSON_FLAG,
    },
    run: async (invocation) => (await import("./commands/report")).reportCommand(invocation),
  },
  usage: {
    operands: "[PERIOD]",
    summary: "Tokens and dollars spent, in all or in a period such as last-week",
    options: {
      by: ["A[,B]", "day, week, month, project, agent, model, branch or session"],
      sort: ["MEASURE", "tokens (the default) or dollars"],
      agent: ["NAME", "only this agent, such as claude-code"],
      ...SELECTION_OPTIONS,
      csv: ["", "print CSV"],
      ...JSON_FLAG,
    },
    run: async (invocation) => (await import("./commands/usage")).usageCommand(invocation),
  },
  savings: {
    operands: "[PERIOD]",
    summary: "The habits that cost most, and what to do about each",
    options: { ...SELECTION_OPTIONS, ...JSON_FLAG },
    run: async (invocation) => (await import("./commands/savings")).savingsCommand(invocation),
  },
  estimate: {
    operands: "[FILE...]",
    summary: "Estimate the tokens in files, or in standard input",
    options: {
      model: ["MODEL", "count as this model does"],
      jsonl: ["", "read {model, text} lines and print one range a line"],
      ...JSON_FLAG,
    },
    run: async (invocation) => (await import("./commands/estimate")).estimateCommand(invocation),
  },
  waves: {
    operands: "[PLAN]",
    summary: "Group a plan's tasks into waves that can run in parallel",
    options: { size: ["N", "the most tasks in a wave"], ...JSON_FLAG },
    run: wavesCommand,
  },
  handoff: {
    operands: "[TRANSCRIPT]",
    summary: "Preview, or write, a handoff to a new session",
    options: {
      ...PLAN_OPTION,
      write: ["", "write the files"],
      copy: ["", "write them, and copy the resume prompt"],
      ...JSON_FLAG,
    },
    run: async (invocation) => (await import("./commands/handoff")).handoffCommand(invocation),
  },
  route: {
    summary: "Advise which model a subtask should go to; reads a JSON request from standard input",
    options: JSON_FLAG,
    run: async (invocation) => (await import("./commands/route")).routeCommand(invocation),
  },
  connect: connection("connect", "Let an agent see its own budget, by adding Leeway to its settings"),
  disconnect: connection("disconnect", "Undo that"),
  hook: {
    summary: "Answer an agent's hook; reads its payload from standard input",
    options: {},
    unobtrusive: true,
    run: hookCommand,
  },
  statusline: {
    summary: "Print a status line for Claude Code; reads its payload from standard input",
    options: {},
    unobtrusive: true,
    run: statusLineCommand,
  },
  mcp: {
    operands: "[FOLDER]",
    summary: "Serve Leeway's tools over MCP, on standard input and output",
    options: {},
    // An editor with no folder open may leave its placeholder for one unfilled.
    run: async ({ operands: [folder = "."] }) =>
      (await import("../mcp/server")).serveMcp(folder.startsWith("${") ? "." : folder, openLocal),
  },
  doctor: {
    summary: "Show where Leeway looked, what it found and what it could not read",
    listsProblems: true,
    options: JSON_FLAG,
    run: async (invocation) => (await import("./commands/doctor")).doctorCommand(invocation),
  },
};
