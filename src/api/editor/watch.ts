import { join } from "node:path";
import { Worker } from "node:worker_threads";
import type { SessionList } from "../../present/sessions";
import type { WindowApi, WindowEvents } from "./contract";
import { connect } from "./rpc";

/** Runs the editor's engine with no editor, until the process ends. It resolves after the first list. */
export function watchSessions(roots: string[], onList: (list: SessionList) => void): Promise<void> {
  const engine = connect<WindowApi, WindowEvents>(new Worker(join(__dirname, "engine-worker.js")), {
    onStatus: ({ sessions }) => onList(sessions),
    onSnapshot() {},
    onNotice() {},
  });
  return engine.configure({ machine: { env: { ...process.env } }, roots, mirrored: {}, purpose: "list-only" });
}
