import { hostname } from "node:os";
import type { Session } from "../../core/session/session";
import { lastPromptedAt } from "../../core/session/session";
import type { Check } from "../../core/verdict/check";
import { runCheck } from "../../core/verdict/check";
import { alertNotice, limitNotices, type Notice, sessionNotices } from "../../core/verdict/notices";
import type { LiveLoop } from "../../engine/live/loop";
import type { Project } from "../../engine/sessions/project";
import type { SessionSummary } from "../../present/check";
import { summariseSession } from "../../present/check";
import type { Search } from "../../present/no-session";
import type { NoticeView } from "../../present/notices";
import { noticeView } from "../../present/notices";
import type { Snapshot } from "../../present/snapshot";
import { snapshotOf } from "../../present/snapshot";
import { reportOf } from "../report";

/** Turns a loop's present state into a Snapshot, and into the notices that have not been given yet. */
export class Publisher {
  latest?: Snapshot;
  /** The one last prompted first. */
  sessions: SessionSummary[] = [];
  readonly #noticed = new Set<string>();
  readonly #startedAt: number;

  constructor(
    private readonly project: Project,
    private readonly isDemo: boolean,
  ) {
    this.#startedAt = project.clock();
  }

  take(loop: LiveLoop): { snapshot: Snapshot; notices: NoticeView[]; isAgeing: boolean } {
    const { project } = this;
    const { sessions, history } = loop;
    const { problems } = project.machine;
    const shared = project.sharedFacts();
    const { selected } = sessions;
    const checked = sessions.all.map((follower) => {
      const session = follower.session();
      return {
        follower,
        session,
        check: runCheck({ session }, shared),
      };
    });
    checked.sort((a, b) => lastPromptedAt(b.session) - lastPromptedAt(a.session));
    // A fault in some other session's file has no bearing on this verdict, and is left to the diagnostics.
    const inLedger = history.problems.filter(({ path }) => path.startsWith(project.machine.store.folder));
    const allProblems = [...inLedger, ...problems.list()];
    const detail = selected?.serves("full")
      ? { session: selected.detailedSession(), report: reportOf(project, selected) }
      : undefined;
    this.sessions = checked.map(({ session, check }) => summariseSession(session, check));
    const ofProject = runCheck({ plan: loop.chosenPlan.waiting }, shared);
    this.latest = snapshotOf({
      check: checked.find(({ follower }) => follower === selected)?.check ?? ofProject,
      shownKey: selected?.found.key,
      sessions: this.sessions,
      detail,
      demo: this.isDemo,
      pinned: selected !== undefined && selected.found.key === sessions.pinned,
      historyAt: history.updatedAt,
      scanning: history.scanning,
      problems: [...new Map(allProblems.map((problem) => [problem.path, problem])).values()],
      looked: { machine: hostname(), workspace: project.roots, places: selected ? [] : this.#places() },
    });
    const own = checked.filter(({ follower }) => sessions.isOwn(follower));
    return {
      snapshot: this.latest,
      notices: [
        ...this.#unheard(limitNotices(ofProject, shared.settings), ofProject),
        ...own.flatMap(({ session, check }) => this.#unheard(this.#dueFor(session, check), check, session)),
      ],
      isAgeing: Boolean(detail?.report.throughput.live.length) || this.sessions.some(({ working }) => working),
    };
  }

  /** One for each agent: the first that exists, or else the usual one. */
  #places(): Search["places"] {
    return this.project.machine.everywhere().flatMap(({ agent, home }) => {
      const places = agent.roots(home).map((path) => ({ agent: agent.label, path, exists: home.exists(path) }));
      return places.find(({ exists }) => exists) ?? places.slice(0, 1);
    });
  }

  #dueFor(session: Session, check: Check): Notice[] {
    const { settings } = this.project.machine;
    const alert = alertNotice(session, settings, this.#startedAt);
    return [...sessionNotices(session, check, settings), ...(alert ? [alert] : [])];
  }

  #unheard(due: Notice[], check: Check, session?: Session): NoticeView[] {
    const fresh = due.filter(({ key }) => !this.#noticed.has(key));
    for (const { key } of fresh) this.#noticed.add(key);
    return fresh.map((notice) => noticeView(notice, check, session));
  }
}
