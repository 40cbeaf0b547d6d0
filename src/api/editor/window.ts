// One window of the editor, on the engine's thread.

import { contextOf } from "../../core/context/context";
import { causeOf, inputError } from "../../core/errors";
import type { DemoPlayer } from "../../demo/player";
import { renewLauncher } from "../../engine/connections/launcher";
import type { Publish } from "../../engine/live/loop";
import { LiveLoop } from "../../engine/live/loop";
import { Machine } from "../../engine/machine/machine";
import { mirrorSettings, settingsPath } from "../../engine/machine/settings-file";
import { writeFiles } from "../../engine/platform/write";
import { PlanFile, readPlan } from "../../engine/sessions/plan-file";
import { Project } from "../../engine/sessions/project";
import { recordChoice } from "../../engine/sources/observations";
import { historyView } from "../../present/history";
import type { Snapshot } from "../../present/snapshot";
import { createApi } from "..";
import { localScope } from "../local";
import type { Configuration, WindowApi, WindowEvents } from "./contract";
import { chosenPlanOf, Publisher } from "./publisher";
import { savingsApart } from "./savings-thread";

export function openWindow(events: WindowEvents): WindowApi {
  let configuration: Configuration;
  let loop: LiveLoop;
  let publisher: Publisher;
  let demo: DemoPlayer | undefined;
  let pinnedOutsideDemo: string | undefined;
  let isViewed = false;
  let hadFaultySettings = false;

  const ownProject = (): Project => new Project(new Machine(configuration.machine), configuration.roots);

  function send(snapshot: Snapshot): void {
    events.onStatus(snapshot.status);
    if (isViewed) events.onSnapshot(JSON.stringify(snapshot));
  }

  const hasFaultySettings = ({ problems, store }: Machine): boolean =>
    problems.list().some(({ path }) => path === settingsPath(store));

  function publish(): ReturnType<Publish> {
    // Settings are read once, so a faulty file that has changed since calls for a new start.
    if (!demo && hadFaultySettings && !hasFaultySettings(loop.project.machine)) {
      void run(ownProject());
      return { isAgeing: false };
    }
    const { snapshot, notices, isAgeing } = publisher.take(loop);
    send(snapshot);
    for (const notice of notices) events.onNotice(notice);
    return { isAgeing };
  }

  function run(project: Project): Promise<void> {
    loop?.stop();
    hadFaultySettings = hasFaultySettings(project.machine);
    publisher = new Publisher(project, demo !== undefined);
    loop = new LiveLoop(project, publish);
    loop.sessions.pin(demo ? undefined : pinnedOutsideDemo);
    return loop.update();
  }

  function runOwnProject(): Promise<void> {
    const { store, problems } = new Machine(configuration.machine);
    // A settings file that cannot be read is reported by the machine that is opened next.
    problems.guard(settingsPath(store), "Not written", () => mirrorSettings(store, configuration.mirrored));
    problems.guard(store.folder, "Not renewed", () => renewLauncher(store));
    return run(ownProject());
  }

  const api = createApi(() => ({
    project: loop.project,
    chosenPlan: chosenPlanOf(loop),
    updateLedger: () => loop.history.updateNow(),
    async currentSession(depth) {
      const { selected } = loop.sessions;
      return selected && loop.project.sessions.deepen(selected, depth);
    },
  }));
  // Connections are the user's own, even while the demo plays.
  const { connectableAgents, changeConnection } = createApi(() => localScope(ownProject()));

  return {
    ...api,
    connectableAgents,
    changeConnection,
    handoff(question) {
      const isShown = question.session === loop.sessions.selected?.found.key;
      return api.handoff(isShown ? { ...question, session: undefined } : question);
    },
    sessions: async () => publisher.sessions,
    async history() {
      const { facts } = loop.history;
      const { machine } = loop.project;
      const limits = { day: machine.settings["budget.daily"], week: machine.settings["budget.weekly"] };
      return facts && historyView(facts, limits, (agent) => machine.agentNamed(agent)?.label ?? agent);
    },
    savings: (question) => savingsApart(loop.project, question),
    exportOf: async (question) => (await import("./export")).exportOf(api, question),
    planPath: async () => loop.sessions.selected?.lastPlanPath,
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
    async pin(key, folder) {
      const found = key !== undefined && folder !== undefined ? loop.project.sessions.find(key, folder) : undefined;
      if (folder !== undefined && !found)
        throw inputError("The agent has deleted this session’s transcript. Only its token counts remain");
      if (!demo) pinnedOutsideDemo = key;
      loop.sessions.pin(key, found);
      await loop.update();
    },
    async choosePlan(source) {
      const plan = source && (await readPlan(source.path, source.text));
      loop.chosenPlan = plan?.path ? new PlanFile(loop.project.machine, plan.path, plan.tasks) : undefined;
      await loop.update();
    },
    async setTasksLeft(change) {
      await api.setTasksLeft(change);
      loop.chosenPlan = undefined;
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
    async playDemo() {
      const earlier = demo;
      const player = (await import("../../demo/player")).DemoPlayer.create();
      demo = player;
      await run(new Project(new Machine({ env: player.env }), [player.folder], () => player.now()));
      earlier?.stop();
      void player.play();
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
