// The engine's thread as the extension host sees it. If the thread dies, it is started again.
import { setTimeout as sleep } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import type { BirpcReturn } from "birpc";

import vscode = require("vscode");

import type { WindowApi, WindowEvents, WindowNotice } from "../../api/editor/contract";
import { connect } from "../../api/editor/rpc";
import { causeOf } from "../../core/errors";
import type { Status } from "../../present/snapshot";
import { affectsLeeway, currentConfiguration } from "./configuration";

const PINNED = "pinnedSession";
const RESTART_DELAY_MS = { first: 500, longest: 60_000 };
const SHUTDOWN_MS = 500;

export class EngineClient {
  readonly #status = new vscode.EventEmitter<Status>();
  readonly #snapshot = new vscode.EventEmitter<string>();
  readonly #notice = new vscode.EventEmitter<WindowNotice>();
  readonly #failure = new vscode.EventEmitter<string>();
  readonly onStatus = this.#status.event;
  readonly onSnapshot = this.#snapshot.event;
  readonly onNotice = this.#notice.event;
  readonly onFailure = this.#failure.event;

  status?: Status;
  #api?: BirpcReturn<WindowApi, WindowEvents>;
  #worker?: Worker;
  #isViewed = false;
  #isStopped = false;
  #restartDelay = RESTART_DELAY_MS.first;

  constructor(private readonly context: vscode.ExtensionContext) {
    // Starting a thread takes longer than all the rest of activation, and other extensions are waiting for their turn.
    setTimeout(() => this.#isStopped || this.api);
    context.subscriptions.push(
      vscode.workspace.onDidChangeConfiguration((event) => affectsLeeway(event) && this.#configure()),
      vscode.workspace.onDidChangeWorkspaceFolders(() => this.#configure()),
      vscode.workspace.onDidGrantWorkspaceTrust(() => this.#configure()),
    );
  }

  get api(): BirpcReturn<WindowApi, WindowEvents> {
    return this.#api ?? this.#start();
  }

  get pinned(): string | undefined {
    return this.context.workspaceState.get(PINNED);
  }

  async pin(key: string | undefined): Promise<void> {
    if (!this.status?.demo) await this.context.workspaceState.update(PINNED, key);
    await this.api.pin(key);
  }

  /** Snapshots are sent only while a view is open. */
  setViewed(isViewed: boolean): void {
    this.#isViewed = isViewed;
    this.api.setViewed(isViewed).catch(() => {});
  }

  async stop(): Promise<void> {
    this.#isStopped = true;
    await Promise.race([this.#api?.shutDown().catch(() => {}), sleep(SHUTDOWN_MS)]);
    await this.#worker?.terminate();
  }

  #start(): BirpcReturn<WindowApi, WindowEvents> {
    const startedAt = Date.now();
    let cause = "it exited";
    this.#worker = new Worker(this.context.asAbsolutePath("dist/engine-worker.js"));
    this.#api = connect<WindowApi, WindowEvents>(this.#worker, {
      onStatus: (status) => {
        this.status = status;
        this.#status.fire(status);
      },
      onSnapshot: (json) => this.#snapshot.fire(json),
      onNotice: (notice) => this.#notice.fire(notice),
    });
    this.#worker.on("error", (error) => {
      cause = causeOf(error);
    });
    this.#worker.on("exit", () => {
      this.api.$close(new Error("The engine is restarting. Try again in a moment"));
      if (this.#isStopped) return;
      const ranWell = Date.now() - startedAt > RESTART_DELAY_MS.longest;
      this.#restartDelay = ranWell
        ? RESTART_DELAY_MS.first
        : Math.min(RESTART_DELAY_MS.longest, 2 * this.#restartDelay);
      this.#failure.fire(cause);
      setTimeout(() => this.#isStopped || this.#start(), this.#restartDelay);
    });
    this.#configure();
    if (this.#isViewed) this.setViewed(true);
    return this.#api;
  }

  #configure(): void {
    const { api } = this;
    api
      .configure(currentConfiguration(this.context), this.pinned)
      .catch((error) => api.$closed || this.#failure.fire(causeOf(error)));
  }
}
