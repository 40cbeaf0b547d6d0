import { rmSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { Home, jsonLines, usage } from "../support/home";
import { SAMPLES } from "../support/samples";

const STARTED = Date.now() - 600_000;

test("Gemini's totals are a lower bound, and the mark is no response", async () => {
  const home = new Home();
  const [path, records] = SAMPLES.gemini(home);
  home.write(path, jsonLines(records));
  const answers = new Set(records.filter(({ tokens }) => tokens).map(({ id }) => id));
  expect(await home.usage()).toMatchObject({ totals: { lowerBound: true }, responses: answers.size });
  expect((await home.look()).usage.lowerBound).toBe(true);
});

test("a Copilot Chat turn counts once, though it was saved midway in another file", async () => {
  const home = new Home();
  const folder = ".config/Code/User/workspaceStorage/w";
  home.write(`${folder}/workspace.json`, { folder: pathToFileURL(home.project).href });
  const turn = {
    requestId: "r",
    timestamp: STARTED,
    modelId: "copilot/gpt-5",
    promptTokens: 300,
    completionTokens: 90,
  };
  const whole = home.write(`${folder}/chatSessions/c.json`, { requests: [turn] });
  await home.usage();
  rmSync(whole);
  const modelTotals = [
    { model: "gpt-5-mini", inputTokens: 100, outputTokens: 20 },
    { model: "gpt-5", inputTokens: 700, outputTokens: 95 },
  ];
  home.write(`${folder}/chatSessions/c.jsonl`, jsonLines([{ kind: 0, v: { requests: [{ ...turn, modelTotals }] } }]));
  expect((await home.usage()).totals).toEqual(usage(800, 0, 0, 115));
});

test.each([
  ["saoudrizwan.claude-dev", "deleted_api_reqs"],
  ["rooveterinaryinc.roo-cline", "api_req_deleted"],
])("%s keeps its total through two restores, watched or not", async (extension, sum) => {
  const entry = (seconds, say, requests = 1) => ({
    ts: STARTED + 1000 * seconds,
    say,
    text: JSON.stringify({ tokensIn: 1000 * requests, tokensOut: 100 * requests }),
  });
  const request = (seconds) => entry(seconds, "api_req_started");
  const states = [
    [request(1), request(2), request(3)],
    [request(1), request(2), entry(4, sum), request(5)],
    [request(1), entry(6, sum, 3)],
  ];
  for (const seen of [states, states.slice(-1)]) {
    const home = new Home();
    for (const state of seen) {
      const task = [{ ts: STARTED, say: "task", text: "Fix the cart" }, ...state];
      home.write(`.config/Code/User/globalStorage/${extension}/tasks/1/ui_messages.json`, task);
      await home.usage();
    }
    expect((await home.usage()).totals).toEqual(usage(4000, 0, 0, 400));
  }
});
