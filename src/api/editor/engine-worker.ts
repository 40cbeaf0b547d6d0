import { type MessagePort, parentPort } from "node:worker_threads";
import { connect } from "../rpc";
import { type EditorEvents, Service } from "./window";

const service: Service = new Service({
  onStatus: (status) => editor.onStatus(status),
  onSnapshot: (json) => editor.onSnapshot(json),
  onNotice: (notice) => editor.onNotice(notice),
});
const editor = connect<EditorEvents, Service>(parentPort as MessagePort, service, [
  "onStatus",
  "onSnapshot",
  "onNotice",
]);
