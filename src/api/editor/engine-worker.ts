import { type MessagePort, parentPort } from "node:worker_threads";
import type { WindowApi, WindowEvents } from "./contract";
import { connect } from "./rpc";
import { openWindow } from "./window";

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
