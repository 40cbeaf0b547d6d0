// The built engine on its own thread, as the extension runs it.
import { Worker } from "node:worker_threads";
import { expect, onTestFinished } from "vitest";
import { connect } from "../../src/api/editor/rpc";

export async function startEngine(home, roots = [home.project]) {
  const worker = new Worker("./dist/engine-worker.js");
  const live = {
    notices: [],
    snapshot: undefined,
    until: (pick) => expect.poll(() => pick(live.snapshot), { timeout: 30_000 }),
  };
  live.service = connect(worker, {
    onStatus() {},
    onSnapshot(json) {
      live.snapshot = JSON.parse(json);
    },
    onNotice: (notice) => void live.notices.push(notice),
  });
  onTestFinished(async () => {
    await live.service.shutDown();
    await worker.terminate();
  });
  await live.service.configure({ machine: { env: home.env }, roots, mirrored: {} });
  await live.service.setViewed(true);
  return live;
}
