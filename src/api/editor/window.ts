// One window of the editor, on the engine's thread.

import { contextOf } from "../../core/context/context";
import { causeOf, inputError } from "../../core/errors";
import type { HistoryQuestion } from "../../core/usage/history-question";
import type { DemoPlayer } from "../../demo/player";
import { renewLauncher } from "../../engine/connections/launcher";
import type { Publish } from "../../engine/live/loop";
import { LiveLoop } from "../../engine/live/loop";
import { Machine } from "../../engine/machine/machine";
import { mirrorSettings, settingsPath } from "../../engine/machine/settings-file";
import { takeOverSnapData } from "../../engine/machine/snap";
import { statOf } from "../../engine/platform/files";
import { writeFiles } from "../../engine/platform/write";
import { readPlan } from "../../engine/sessions/plan-file";
import { Project } from "../../engine/sessions/project";
import { recordChoice } from "../../engine/sources/observations";
import type { Snapshot } from "../../present/snapshot";
import { createApi } from "..";
import { localScope } from "../local";
import type { Scope } from "../scope";
import type { Configuration, WindowApi, WindowEvents } from "./contract";
import { exportOf } from "./export";
import { historyOf, pastReportOf } from "./history";
import { Publisher } from "./publisher";
import { savingsApart } from "./savings-thread";

export function openWindow(events: WindowEvents): WindowApi {
  let configuration: Configuration;
  let loop: LiveLoop;
  let publisher: Publisher;
  let demo: DemoPlayer | undefined;
  let pinnedOutsideDemo: string | undefined;
  let isViewed = false;
  let hadFaultySettings = false;
  let historyAsked: Partial<HistoryQuestion> | undefined;

  const ownProject = (): Project => new Project(new Machine(configuration.machine), configuration.roots);

  function send(snapshot: Snapshot): void {
    events.onStatus(snapshot.status);
    if (isViewed) events.onSnapshot(JSON.stringify(snapshot));
  }

  const hasFaultySettings = ({ problems, store }: Machine): boolean =>
    problems.list().some(({ path }) => path === settingsPath(store));

  function publish(changed: string[]): ReturnType<Publish> {
    // Settings are read once, so a faulty file that has changed since calls for a new start.
    if (!demo && hadFaultySettings && !hasFaultySettings(loop.project.machine)) {
      void run(ownProject());
      return { isAgeing: false };
    }
    const { snapshot, notices, isAgeing } = publisher.take(loop, changed);
    send(snapshot);
    for (const notice of notices) events.onNotice(notice);
    return { isAgeing };
  }

  function run(project: Project): Promise<void> {
    loop?.stop();
    hadFaultySettings = hasFaultySettings(project.machine);
    publisher = new Publisher(project, demo !== undefined);
    loop = new LiveLoop(project, publish, configuration.purpose);
    loop.sessions.selection.pin(demo ? undefined : pinnedOutsideDemo);
    return loop.update();
  }

  function runOwnProject(): Promise<void> {
    if (configuration.purpose === "list-only") return run(ownProject());
    const { store, problems } = new Machine(configuration.machine);
    problems.guard(store.folder, "Not copied", () => takeOverSnapData(store, configuration.machine.env));
    // A settings file that cannot be read is reported by the machine that is opened next.
    problems.guard(settingsPath(store), "Not written", () => mirrorSettings(store, configuration.mirrored));
    problems.guard(store.folder, "Not renewed", () => renewLauncher(store));
    return run(ownProject());
  }

  const scope = (): Scope => ({
    project: loop.project,
    chosenPlan: loop.chosenPlan.waiting,
    isRestricted: !configuration.isTrusted,
    updateLedger: () => loop.history.updateNow(),
    async currentSession(depth) {
      const { selected } = loop.sessions;
      return selected && loop.project.sessions.deepen(selected, depth);
    },
  });
  const api = createApi(scope);
  // Connections and diagnostics are about the user's own machine, even while the demo plays.
  const outsideDemo = createApi(() => localScope(ownProject()));
  const { connectableAgents, changeConnection } = outsideDemo;

  return {
    ...api,
    connectableAgents,
    changeConnection,
    diagnostics: () => (demo ? outsideDemo : api).diagnostics(),
    handoff(question) {
      const { all, own, selected } = loop.sessions;
      const { machine, clock } = loop.project;
      const meant = question.session ? all.find(({ found }) => found.key === question.session) : selected;
      // A session of another workspace is handed off there.
      const project =
        meant?.cwd && !own.includes(meant) && statOf(meant.cwd) ? Project.at(meant.cwd, machine, clock) : loop.project;
      const isShown = question.session === selected?.found.key;
      // The user has trusted this workspace, and not that one.
      const isRestricted = scope().isRestricted || project !== loop.project;
      return createApi(() => ({ ...scope(), project, isRestricted })).handoff(
        isShown ? { ...question, session: undefined } : question,
      );
    },
    async saveHandoff(handoff) {
      const saved = await api.saveHandoff(handoff);
      await loop.update();
      return saved;
    },
    sessions: async () => publisher.latest?.status.sessions ?? api.sessions(),
    noticeHolds: async (key) => publisher.notices.holds(key),
    async history(question) {
      historyAsked = question ?? historyAsked;
      return historyOf(loop, question);
    },
    historyOnShow: async () => (historyAsked ? historyOf(loop, historyAsked) : null),
    pastReport: (id) => pastReportOf(loop, id),
    refreshHistory: () => loop.history.update(),
    exportOf: (question) => exportOf(api, loop, question),
    planPath: async () => loop.sessions.selected?.session().plan?.path,
    savings: (question) => savingsApart(loop.project, question),
    claimNotice: async (key) => loop.project.machine.store.claim(key) !== "lost",

    async configure(next, pinned) {
      configuration = next;
      pinnedOutsideDemo = pinned;
      if (!demo) await runOwnProject();
    },
    async setViewed(viewed) {
      isViewed = viewed;
      if (publisher.latest) send(publisher.latest);
    },
    async show(key) {
      loop.sessions.selection.show(key, loop.sessions.own);
      await loop.update();
    },
    async dismiss(change) {
      await api.dismiss(change);
      await loop.update();
    },
    async pin(key) {
      if (!demo) pinnedOutsideDemo = key;
      loop.sessions.selection.pin(key);
      await loop.update();
    },
    async choosePlan(source) {
      loop.chosenPlan.choose(source && (await readPlan(source.path, source.text)), loop.sessions.selected);
      await loop.update();
    },
    async setTasksLeft(change) {
      await api.setTasksLeft(change);
      await loop.update();
    },
    async useLargerWindow() {
      const { machine, clock } = loop.project;
      const { selected } = loop.sessions;
      const tokens = selected && contextOf(selected.session(), machine.settings).largerWindow;
      if (!selected || !tokens) return;
      const { agent, source } = selected.found;
      recordChoice(machine.store, agent.name, source.session, { kind: "window", tokens, byUser: true }, clock());
      await loop.update();
    },
    async saveExport(path, content) {
      try {
        writeFiles([{ path, content }]);
      } catch (error) {
        throw inputError(`Cannot write ${path}: ${causeOf(error)}`);
      }
    },
    async playDemo(isAtOnce) {
      const earlier = demo;
      const player = (await import("../../demo/player")).DemoPlayer.create();
      demo = player;
      if (isAtOnce) await player.play(Number.POSITIVE_INFINITY);
      await run(new Project(new Machine({ env: player.env }), [player.folder], () => player.now()));
      earlier?.stop();
      if (!isAtOnce) void player.play();
    },
    async stopDemo() {
      const ended = demo;
      demo = undefined;
      if (ended) await runOwnProject();
      ended?.stop();
    },
    async shutDown() {
      loop.stop();
      demo?.stop();
    },
  };
}
