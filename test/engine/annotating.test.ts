import { expect, test } from "vitest";
import { emptyDetail } from "../../src/core/session/detail";
import { emptyVitals } from "../../src/core/session/vitals";
import { foldSource } from "../../src/engine/sessions/annotate";
import { CodexLog, zstd } from "../support/codex";
import { Home, prose } from "../support/home";
import { TOKEN } from "../support/secrets";

const TURNS = 300;

/** A rollout that starts a subagent at once, and then goes on for long. One piece for each turn. */
function longRollout(log) {
  const dispatch = { name: "spawn_agent", call_id: "a", arguments: JSON.stringify({ message: `Use ${TOKEN}` }) };
  log.prompt("Fix the cart").add("response_item", { type: "function_call", ...dispatch });
  return Array.from({ length: TURNS }, (_, turn) => log.prompt(`Part ${turn}`).reply(prose(4000), 1000, 0, 50).take());
}

test.each([
  ["compressed", (home, log) => ({ path: home.write(`${log.path}.zst`, Buffer.concat(longRollout(log).map(zstd))) })],
  [
    "continued",
    (home, log) => ({
      path: new CodexLog(home, "later").save(),
      continues: [{ path: home.write(log.path, longRollout(log).join("")), bytes: Number.POSITIVE_INFINITY }],
    }),
  ],
])("the events of a %s log do not pile up behind a dispatch", async (_, write) => {
  const home = new Home();
  const files = write(home, new CodexLog(home));
  const { agent, source } = await home.open().sessions.recognise(files.path);
  const fold = { vitals: emptyVitals(), detail: emptyDetail() };
  const promptsFolded = [];
  await foldSource(agent, { ...source, ...files }, fold, { onEvent: () => promptsFolded.push(fold.detail.prompts) });
  expect(fold.detail.prompts).toBe(TURNS + 1);
  expect(promptsFolded[promptsFolded.length >> 1]).toBeGreaterThan(TURNS / 3);
  expect(promptsFolded.at(-1)).toBeGreaterThan(TURNS * 0.8);
});

test("a compressed log's dispatch is scanned", async () => {
  const home = new Home();
  const log = new CodexLog(home);
  home.write(`${log.path}.zst`, Buffer.concat(longRollout(log).map(zstd)));
  const [dispatch] = (await home.latest()).detailedSession().detail.main.dispatches.calls;
  expect(dispatch.detected).toMatchObject([{ class: "secret" }]);
  expect(dispatch.label).not.toContain(TOKEN);
});
