import { EVERYWHERE } from "../agents/kit/agent";
import { unique } from "../core/collections";
import { type Finding, Survey } from "../core/savings/findings";
import { sessionKey, titleOf } from "../core/session/session";
import { spanOf } from "../core/usage/period";
import type { Account } from "../core/usage/tally";
import { UNKNOWN, usageReport } from "../core/usage/usage-report";
import { knownRepositories } from "../engine/machine/worktrees";
import { workspaceOf } from "../engine/platform/workspace";
import { readDigest, readSubject } from "../engine/savings/digests";
import type { FoundSession } from "../engine/sessions/follower";
import type { Project } from "../engine/sessions/project";
import { NAMED_SESSIONS, type SavingsView, savingsView } from "../present/savings";
import type { SavingsQuestion } from "./contract";
import { inProject } from "./project-filter";

/** The ledger marks what could not be read with an account of no session. */
const keysOf = (accounts: Account[]): Set<string> =>
  new Set(accounts.flatMap(({ agent, session }) => (session ? sessionKey(agent, session) : [])));

/** The ledger says what the period cost and which sessions it had. Their transcripts say why. */
export async function savingsOn(
  here: Project,
  { project, projectKey, ...period }: SavingsQuestion,
): Promise<SavingsView> {
  const { updateLedger } = await import("../engine/ledger/update");
  const { accounts: all } = await updateLedger(here.machine, here.clock());
  const span = spanOf(period);
  const accounts = inProject(all, project, here)
    .filter((each) => projectKey === undefined || (each.project || UNKNOWN) === projectKey)
    .filter(({ buckets }) => buckets.some(({ start }) => start >= span.from && start < span.to));
  const [known, wanted] = [keysOf(all), keysOf(accounts)];
  const workspace = project === undefined ? EVERYWHERE : workspaceOf(unique(accounts.map((each) => each.project)));
  // A log may give its session another id than its file does, and then only its time can rule it out.
  const mayCount = ({ key, agent, changedAt }: FoundSession): boolean =>
    known.has(key) ? wanted.has(key) : changedAt >= span.from && accounts.some((each) => each.agent === agent.name);

  const repositories = knownRepositories(here.machine.store);
  const survey = new Survey(span, (folder) => repositories.get(folder) ?? folder);
  const read = new Map<string, FoundSession>();
  const unread = new Set(wanted);
  // The oldest first, so that a request counts for the session that made it, and not for one that copied it.
  const sessions = here.sessions.list(workspace).filter(mayCount).reverse();
  for (const [done, found] of sessions.entries()) {
    const digest = await readDigest(here, found);
    here.machine.onProgress?.(done + 1, sessions.length);
    if (!digest) continue;
    survey.add(found.key, found.agent, digest);
    read.set(found.key, found);
    for (const id of [found.source.session, ...digest.ids]) unread.delete(sessionKey(found.agent.name, id));
  }
  const { totals: usage, ...spend } = usageReport(accounts, { by: "agent", ...period });
  const findings = survey.findings(spend.cost ?? 0);
  for (const finding of findings) await addNames(here, finding, read);
  const otherMisses = survey.otherMisses(spend.cost ?? 0);
  const counts = { sessions: wanted.size, unread: unread.size };
  return savingsView({ period, spend: { ...spend, usage }, ...counts, findings, otherMisses });
}

/** Names are not cached, so they come from the transcripts. */
async function addNames(here: Project, finding: Finding, read: Map<string, FoundSession>): Promise<void> {
  const transcriptOf = ({ key }: { key: string }): FoundSession => read.get(key) as FoundSession;
  for (const session of finding.sessions.slice(0, NAMED_SESSIONS))
    session.title = titleOf((await here.sessions.open(transcriptOf(session), "exact")).session());
  // The session that carried it least is likely to be the quickest to read.
  const lightest = finding.sessions.at(-1);
  if (finding.subject && lightest) finding.name = await readSubject(here, transcriptOf(lightest), finding.subject);
}
