import { hostname } from "node:os";
import { MINUTE } from "../../core/calendar";
import type { Problem } from "../../core/errors";
import type { SessionReport } from "../../core/report/report";
import { lastAnswerAt, type Session } from "../../core/session/session";
import type { Spend } from "../../core/usage/usage-report";
import { type Check, runCheck } from "../../core/verdict/check";
import type { Count } from "../../engine/live/history";
import type { LiveLoop } from "../../engine/live/loop";
import type { Follower } from "../../engine/sessions/follower";
import type { Project } from "../../engine/sessions/project";
import type { Search } from "../../present/no-session";
import { sessionView } from "../../present/session-view";
import { sessionList } from "../../present/sessions";
import { type ShownDetail, type Snapshot, snapshotOf } from "../../present/snapshot";
import { reportOf } from "../report";
import { standingsOf } from "../sessions";
import type { WindowNotice } from "./contract";
import { NoticeBoard } from "./notice-board";

/** A long session's report is too dear to make again while that session stands still. */
const DETAIL_KEPT_FOR = 10 * MINUTE;

const isUnderWay = ({ throughput, routes }: SessionReport): boolean =>
  throughput.live.length > 0 || routes.some(({ status }) => status === "running");

/** The ledger is counted a few seconds behind the session. */
function spendSoFar(session: Session, count: Count | null): Spend | undefined {
  const spend = count?.spends[session.key];
  if (!spend || lastAnswerAt(session) <= count.asOf) return spend;
  return { ...spend, costLowerBound: true, usage: { ...spend.usage, lowerBound: true } };
}

/** Turns a loop's present state into a Snapshot, and into the notices that have not been given yet. */
export class Publisher {
  latest?: Snapshot;
  readonly notices: NoticeBoard;
  #kept?: { follower: Follower; at: number; basis: string; detail: ShownDetail };

  constructor(
    private readonly project: Project,
    private readonly isDemo: boolean,
  ) {
    this.notices = new NoticeBoard(project);
  }

  take(loop: LiveLoop, changed: string[]): { snapshot: Snapshot; notices: WindowNotice[]; isAgeing: boolean } {
    const { project } = this;
    const { sessions, history } = loop;
    const shared = project.sharedFacts();
    const { selected, all, own, leftOut, selection } = sessions;
    const shownKey = selected?.found.key;
    const standings = standingsOf(project, all, {
      shared,
      own,
    });
    const ofProject = runCheck({ plan: loop.chosenPlan.waiting }, shared);
    const check = standings.find(({ session }) => session.key === shownKey)?.check ?? ofProject;
    if (changed.includes(this.#kept?.follower.found.key ?? "")) this.#kept = undefined;
    const detail = selected?.serves("full") ? this.#detailOf(selected, check) : undefined;
    const list = sessionList(standings, { shownKey, pinnedKey: selection.pinned, leftOut });
    this.latest = snapshotOf({
      check,
      sessions: list,
      detail,
      spend: selected && spendSoFar(selected.session(), history.count),
      demo: this.isDemo,
      historyAt: history.updatedAt,
      scanning: history.scanning,
      problems: this.#problems(loop, selected),
      looked: { machine: hostname(), workspace: project.roots, places: selected ? [] : this.#places() },
    });
    return {
      snapshot: this.latest,
      notices: this.notices.update(ofProject, standings),
      isAgeing: Boolean(detail?.report.throughput.live.length) || list.sessions.some(({ working }) => working),
    };
  }

  #detailOf(follower: Follower, check: Check): ShownDetail {
    const kept = this.#kept;
    const basis = JSON.stringify([check.context, check.forecast, follower.sources.length]);
    const holds =
      kept?.follower === follower &&
      kept.basis === basis &&
      Math.abs(check.now - kept.at) < DETAIL_KEPT_FOR &&
      !isUnderWay(kept.detail.report);
    if (holds) return kept.detail;
    const report = reportOf(this.project, follower);
    const detail = { report, view: sessionView(follower.detailedSession(), report, check) };
    this.#kept = { follower, at: check.now, basis, detail };
    return detail;
  }

  /** A fault in another workspace's file has no bearing on this verdict, and is left to the diagnostics. */
  #problems({ history }: LiveLoop, selected: Follower | undefined): Problem[] {
    const { store, problems, aside } = this.project.machine;
    const all = [
      ...history.problems.filter(({ path }) => path.startsWith(store.folder)),
      ...aside.problems.list().filter(({ path }) => selected?.sources.some((source) => source.path === path)),
      ...problems.list(),
    ];
    return [...new Map(all.map((problem) => [problem.path, problem])).values()];
  }

  /** One for each agent: the first that exists, or else the usual one. */
  #places(): Search["places"] {
    return this.project.machine.everywhere().flatMap(({ agent, home }) => {
      const places = agent.roots(home).map((path) => ({ agent: agent.label, path, exists: home.exists(path) }));
      return places.find(({ exists }) => exists) ?? places.slice(0, 1);
    });
  }
}
