// Everything that the editor can ask of the engine. The extension host reaches it through engine-worker.ts.

import { emptySignalCounts, type SignalCounts } from "../../core/context/signals";
import { inputError } from "../../core/errors";
import { estimateTokens } from "../../core/estimate/estimate";
import { familyOf } from "../../core/estimate/family";
import { type Range, rangeAround } from "../../core/estimate/range";
import { planOfSize } from "../../core/plan/task";
import type { SessionReport } from "../../core/report/report";
import type { Answer } from "../../core/routing/advisor";
import { modelOf } from "../../core/session/session";
import type { LimitSuggestion, PastSession } from "../../core/usage/overview";
import { type Grouping, usageReport } from "../../core/usage/usage-report";
import type { Check } from "../../core/verdict/check";
import type { Notice } from "../../core/verdict/notices";
import { DemoPlayer } from "../../demo/player";
import type { ConnectableAgent, Connection, Direction } from "../../engine/connections/connection";
import { renewLauncher } from "../../engine/connections/launcher";
import { ChosenPlan } from "../../engine/live/chosen-plan";
import { Engine } from "../../engine/live/engine";
import { Machine, type MachineOptions } from "../../engine/machine/machine";
import { mirrorSettings, settingsPath } from "../../engine/machine/settings-file";
import { findPastSessions } from "../../engine/sessions/discover";
import type { Follower } from "../../engine/sessions/follower";
import { tokenSummary } from "../../present/markdown";
import type { Snapshot, Status } from "../../present/snapshot";
import { textSections } from "../../present/terminal";
import { diagnose, diagnosticSections } from "../diagnostics";
import { estimateFile } from "../estimate";
import type { Handoff } from "../handoff";
import { Project, readPlan } from "../scope";

export interface Configuration {
  machine: MachineOptions;
  roots: string[];
  /** The user's own settings, for the command line. Null removes one. */
  mirrored: Record<string, unknown>;
}

export interface EditorEvents {
  onStatus(status: Status): void;
  /** As JSON, which the extension host passes on to its views without reading. */
  onSnapshot(json: string): void;
  onNotice(notice: Notice): void;
}

export interface PlanSource {
  path: string;
  text?: string;
}

export class Service {
  #configuration?: Configuration;
  #engine!: Engine;
  #demo?: DemoPlayer;
  #pinned?: string;
  #isViewed = false;

  constructor(private readonly editor: EditorEvents) {}

  async configure(configuration: Configuration, pinned?: string): Promise<void> {
    this.#configuration = configuration;
    this.#pinned = pinned;
    if (this.#demo) return;
    const { store, problems } = new Machine(configuration.machine);
    // A settings file that cannot be read is reported by the machine that is opened next.
    problems.guard(settingsPath(store), "Not written", () => mirrorSettings(store, configuration.mirrored));
    problems.guard(store.folder, "Not renewed", () => renewLauncher(store));
    await this.#run(new Project(new Machine(configuration.machine), configuration.roots));
  }

  setViewed(isViewed: boolean): void {
    this.#isViewed = isViewed;
    if (this.#engine.latest) this.#send(this.#engine.latest);
  }

  async pin(key: string | undefined): Promise<void> {
    if (!this.#demo) this.#pinned = key;
    this.#engine.sessions.pinned = key;
    await this.#engine.update();
  }

  async openPast(past: Pick<PastSession, "agent" | "id" | "project">): Promise<void> {
    const found = findPastSessions(this.#project.machine)(past);
    if (!found) throw inputError("The agent has deleted this session’s transcript. Only its token counts remain");
    this.#engine.sessions.guest = found;
    await this.pin(found.key);
  }

  sessions(): Snapshot["sessions"] {
    return this.#engine.latest?.sessions ?? [];
  }

  async ask(question: { tasks?: number; plan?: PlanSource; signals?: Partial<SignalCounts> }): Promise<Check> {
    const { tasks, plan, signals } = question;
    return this.#project.check({
      session: this.#engine.sessions.selected?.session(),
      plan: plan
        ? await readPlan(plan.path, plan.text)
        : tasks === undefined
          ? this.#engine.plan?.current
          : planOfSize(tasks),
      signals: signals && { ...emptySignalCounts(), ...signals },
    });
  }

  /** Makes a file the work to come, or with nothing, goes back to the session's own plan. */
  async usePlan(source: PlanSource | undefined): Promise<Check> {
    this.#engine.plan = source && new ChosenPlan(source.path, await readPlan(source.path, source.text));
    await this.#engine.update();
    return this.ask({});
  }

  /** The plan that the shown session wrote or last read, if it is a file. */
  planPath(): string | undefined {
    return this.#engine.sessions.selected?.lastPlanPath;
  }

  claim(key: string): boolean {
    return this.#project.machine.store.claim(key) !== "lost";
  }

  tokenSummary(): string {
    return tokenSummary(this.#report());
  }

  async estimate(
    subject: { text: string } | { paths: string[] },
  ): Promise<{ tokens: Range; model?: string; shareOfRoom?: number }> {
    const session = this.#engine.sessions.selected?.session();
    const model = session && modelOf(session);
    let total = "text" in subject ? estimateTokens(subject.text, familyOf(model)) : 0;
    for (const path of "paths" in subject ? subject.paths : []) total += await estimateFile(path, model);
    const room = this.#engine.latest?.check.context?.room;
    return { tokens: rangeAround(total), model, shareOfRoom: room ? (100 * total) / room : undefined };
  }

  async route(request: unknown, listed: string[]): Promise<Answer> {
    return (await import("../route")).routeTask(this.#project, this.#engine.sessions.selected, request, listed);
  }

  async prepareHandoff(key?: string): Promise<Handoff> {
    const follower = this.#engine.sessions.all.find(({ found }) => found.key === key) ?? this.#selected();
    return (await import("../handoff")).prepareHandoff(
      this.#project,
      follower.serves("full") ? follower : await this.#project.open(follower.found, "full"),
      follower === this.#engine.sessions.selected ? this.#engine.plan?.current : undefined,
    );
  }

  async writeHandoff(handoff: Handoff): Promise<void> {
    (await import("../../engine/handoff/files")).writeHandoff(handoff);
  }

  async connectableAgents(): Promise<ConnectableAgent[]> {
    return (await import("../../engine/connections/connection")).connectableAgents(this.#ownMachine());
  }

  async previewConnection(agent: string, direction: Direction): Promise<Connection> {
    return (await import("../../engine/connections/connection")).changeConnection(
      this.#ownMachine(),
      agent,
      direction,
      false,
    );
  }

  async applyConnection(agent: string, direction: Direction): Promise<string> {
    const { changeConnection, outcomeOf } = await import("../../engine/connections/connection");
    return outcomeOf(changeConnection(this.#ownMachine(), agent, direction, true), direction);
  }

  limitSuggestions(): LimitSuggestion[] {
    return this.#engine.history.view?.suggestions ?? [];
  }

  async exportUsage(by: Grouping, format: "csv" | "json"): Promise<string> {
    const report = usageReport((await this.#history()).accounts, by);
    return format === "csv"
      ? (await import("../../present/csv")).usageCsv(report, true)
      : `${JSON.stringify(report, null, 2)}\n`;
  }

  exportRoutes(): string {
    return this.#report()
      .routes.map((route) => `${JSON.stringify(route)}\n`)
      .join("");
  }

  async diagnostics(): Promise<string> {
    return textSections(diagnosticSections(diagnose(this.#project, await this.#history())));
  }

  async playDemo(): Promise<void> {
    const [earlier, demo] = [this.#demo, await DemoPlayer.create()];
    this.#demo = demo;
    await this.#run(demo.project);
    earlier?.stop();
    void demo.play();
  }

  async stopDemo(): Promise<void> {
    const demo = this.#demo;
    this.#demo = undefined;
    if (demo && this.#configuration) await this.configure(this.#configuration, this.#pinned);
    demo?.stop();
  }

  shutDown(): void {
    this.#engine.stop();
    this.#demo?.stop();
  }

  get #project(): Project {
    return this.#engine.project;
  }

  /** The user's own, even while the demo plays. */
  #ownMachine(): Machine {
    return new Machine((this.#configuration as Configuration).machine);
  }

  #run(project: Project): Promise<void> {
    this.#engine?.stop();
    const listener = {
      snapshot: (snapshot: Snapshot) => this.#send(snapshot),
      notice: (notice: Notice) => this.editor.onNotice(notice),
    };
    this.#engine = new Engine(project, listener, this.#demo !== undefined);
    this.#engine.sessions.pinned = this.#demo ? undefined : this.#pinned;
    return this.#engine.update();
  }

  #send(snapshot: Snapshot): void {
    this.editor.onStatus(snapshot.status);
    if (this.#isViewed) this.editor.onSnapshot(JSON.stringify(snapshot));
  }

  #selected(): Follower {
    const { selected } = this.#engine.sessions;
    if (!selected) throw inputError("There is no agent session in this workspace yet");
    return selected;
  }

  #report(): SessionReport {
    const follower = this.#selected();
    const session = follower.session();
    return this.#project.report(follower, session, this.#project.check({ session }));
  }

  async #history(): ReturnType<typeof import("../../engine/ledger/update").updateLedger> {
    return (await import("../../engine/ledger/update")).updateLedger(this.#project.machine, this.#project.clock());
  }
}
