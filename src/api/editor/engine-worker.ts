// The engine, history and savings threads need the same readers, so they start from one bundle.
import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { updateHistory } from "../../engine/live/history-worker";
import type { WindowApi, WindowEvents } from "./contract";
import { connect } from "./rpc";
import { answerSavings } from "./savings-thread";
import { openWindow } from "./window";

function serveWindow(): void {
  const api = openWindow({
    onStatus: (status) => editor.onStatus(status),
    onSnapshot: (json) => editor.onSnapshot(json),
    onNotice: (notice) => editor.onNotice(notice),
  });
  const editor: WindowEvents = connect<WindowEvents, WindowApi>(parentPort as MessagePort, api, [
    "onStatus",
    "onSnapshot",
    "onNotice",
  ]);
}

if (workerData?.savings) void answerSavings(workerData);
else if (workerData) void updateHistory(workerData);
else serveWindow();
