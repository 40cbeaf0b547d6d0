// The History tab's questions. They are answered from the latest count, so none of them waits for a file.

import { sessionKey } from "../../core/session/session";
import { FIRST_QUESTION, type HistoryQuestion, keysOpened } from "../../core/usage/history-question";
import { overviewOf, settled, usageQuestionOf } from "../../core/usage/overview";
import { type PastSession, pastSessions, type Transcript } from "../../core/usage/past-sessions";
import type { Count } from "../../engine/live/history";
import type { LiveLoop } from "../../engine/live/loop";
import { Machine } from "../../engine/machine/machine";
import { isCurrent, type Titles } from "../../engine/machine/titles";
import { findTranscripts } from "../../engine/sessions/past-titles";
import { Project } from "../../engine/sessions/project";
import { type HistoryView, historyView } from "../../present/history";
import { groupNamer } from "../../present/history-names";
import { noReport, type PastReportView, pastReportView, TRANSCRIPT_GONE } from "../../present/past-report";
import type { UsageAnswer } from "../../present/usage";
import { reportOf } from "../report";
import { silentAgents, usageIn } from "../usage";

export function historyOf({ history, project }: LiveLoop, asked?: Partial<HistoryQuestion>): HistoryView | null {
  const question = { ...FIRST_QUESTION, ...asked };
  const { count } = history;
  const { machine, clock } = project;
  // Each update makes a tab that is on show ask again, so the updates stay frequent for just that long.
  history.tick(true);
  if (!count) return null;
  const accounts = count.accounts();
  const untitled = new Set<PastSession>();
  const transcriptOf = (session: PastSession): Transcript | undefined => {
    const known = history.titles[sessionKey(session.agent, session.id)];
    if (!isCurrent(known, session)) untitled.add(session);
    return known;
  };
  const view = historyView(
    {
      ...overviewOf(accounts, question, clock()),
      asOf: count.asOf,
      isEmpty: !accounts.length,
      limits: { day: machine.settings["budget.daily"], week: machine.settings["budget.weekly"] },
      suggestions: count.suggestions,
      unknown: silentAgents(machine, accounts, keysOpened(question).agent).map(({ text }) => text),
    },
    groupNamer(accounts, (agent) => machine.agentNamed(agent)?.label ?? agent, transcriptOf),
  );
  history.wantTitles([...untitled]);
  return view;
}

/** Every row of what the tab shows for that question, from the same count. */
export async function usageOnShow(loop: LiveLoop, question: HistoryQuestion): Promise<UsageAnswer> {
  const { history, project } = loop;
  const accounts = (await countIn(loop)).accounts();
  const now = project.clock();
  const usage = usageQuestionOf(settled(accounts, question, now), now);
  const readTitles = (sessions: PastSession[]): Promise<Titles> => history.readTitles(sessions);
  const unknown = silentAgents(project.machine, accounts, usage.within?.agent);
  return { ...(await usageIn(accounts, usage, readTitles)), unknown };
}

export async function pastReportOf(loop: LiveLoop, id: string): Promise<PastReportView> {
  const { machine, roots, clock } = loop.project;
  const session = pastSessions((await countIn(loop)).accounts()).get(id);
  // On a machine of its own, so that a fault in an old transcript does not show among the live session's problems.
  const apart = new Project(new Machine(machine.options), roots, clock);
  const found = session && findTranscripts(apart, [session])(session);
  if (!found) return noReport(TRANSCRIPT_GONE);
  const follower = await apart.sessions.open(found, "full");
  if (follower.error) return noReport(`Its transcript cannot be read: ${follower.error}.`);
  return pastReportView(reportOf(apart, follower));
}

async function countIn({ history }: LiveLoop): Promise<Count> {
  if (!history.count) await history.update();
  if (!history.count) throw new Error("The history could not be read");
  return history.count;
}
