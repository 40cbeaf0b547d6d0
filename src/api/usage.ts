import { unique } from "../core/collections";
import { hasOwnLimits } from "../core/limits/limits";
import { sessionKey } from "../core/session/session";
import { type PastSession, pastSessions } from "../core/usage/past-sessions";
import { spanOf } from "../core/usage/period";
import type { Account } from "../core/usage/tally";
import { type Arrangement, type Filter, groupingsOf, usageReport } from "../core/usage/usage-report";
import { updateLedger, updateRecentFirst } from "../engine/ledger/update";
import type { Machine } from "../engine/machine/machine";
import type { Titles } from "../engine/machine/titles";
import { titlesOf } from "../engine/sessions/past-titles";
import type { Project } from "../engine/sessions/project";
import { sessionTitle } from "../present/format";
import { type UsageAnswer, unknownUsage } from "../present/usage";
import type { Queries } from "./contract";
import { inProject } from "./project-filter";

export async function usageOn(
  here: Project,
  { project, agent, ...question }: Parameters<Queries["usage"]>[0],
): Promise<UsageAnswer> {
  const { machine, clock } = here;
  // A project's name is looked up in all of the history.
  const since = question.since && project === undefined ? spanOf(question).from : undefined;
  const servesLimits = !since && hasOwnLimits(machine.settings);
  const { accounts } = await (servesLimits
    ? updateRecentFirst(machine, clock())
    : updateLedger(machine, clock(), since));
  const selected = inProject(accounts, project, here);
  const answer = await usageIn(selected, { ...question, within: { agent } }, async (sessions) =>
    titlesOf(here, sessions),
  );
  return { ...answer, unknown: silentAgents(machine, accounts, agent) };
}

export async function usageIn(
  accounts: Account[],
  question: Arrangement & Filter,
  readTitles: (sessions: PastSession[]) => Promise<Titles>,
): Promise<Omit<UsageAnswer, "unknown">> {
  const report: Omit<UsageAnswer, "unknown"> = usageReport(accounts, question);
  const place = groupingsOf(question).indexOf("session");
  if (place < 0) return report;
  const known = pastSessions(accounts);
  const sessions = report.rows.map(({ keys }) => known.get(keys[place] as string));
  const titles = await readTitles(unique(sessions).filter((session) => session !== undefined));
  for (const [index, row] of report.rows.entries()) {
    const session = sessions[index];
    const transcript = session && titles[sessionKey(session.agent, session.id)];
    row.title = transcript?.path ? sessionTitle(transcript.title) : null;
  }
  return report;
}

/** The installed agents that log no usage, or that one of them. */
export function silentAgents(machine: Machine, accounts: Account[], only?: string): UsageAnswer["unknown"] {
  const installed = unique(machine.installed().map(({ agent }) => agent));
  return installed.flatMap(({ name, label, whyNoUsage }) => {
    const isSilent = whyNoUsage && (only ?? name) === name && !accounts.some(({ agent }) => agent === name);
    return isSilent ? { agent: name, text: unknownUsage(label, whyNoUsage) } : [];
  });
}
