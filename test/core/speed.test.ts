import { expect, test } from "vitest";
import { timeStream } from "../../src/core/speed/gate";
import { ClaudeLog } from "../support/claude";
import { Home } from "../support/home";

async function speedOf(story, home = new Home()) {
  story(new ClaudeLog(home).prompt("Fix the cart")).save();
  return (await home.look()).throughput;
}

test("tool time is left out, and replies and tool calls are never averaged together", async () => {
  const { means } = await speedOf((log) =>
    log
      .call("Bash", { command: "sleep 60" }, { output: 50 })
      .add({}, 60_000)
      .result("ok")
      .reply("Done.", { output: 200, ms: 2000 }),
  );
  expect(means).toMatchObject([
    { toolCall: false, tokensPerSecond: 100 },
    { toolCall: true, tokensPerSecond: 50 },
  ]);
});

test("the wait for the first token is left out where the log shows it", async () => {
  const { measurements } = await speedOf((log) =>
    log.reply("Done.", { output: 80, ms: 3000, thinkingDurationMs: 1000 }),
  );
  expect(measurements).toMatchObject([{ tokensPerSecond: 80, includesFirstTokenWait: false }]);
});

test.each([
  ["too short", (log) => log.reply("Done.", { ms: 199 })],
  ["too short", (log) => log.reply("Done.", { output: 19 })],
  ["implausible", (log) => log.reply("Done.", { output: 10_001 })],
  ["aborted or failed", (log) => log.reply("Done.", { isAbortedMidStream: true })],
  ["stalled", (log) => log.add({ type: "system", subtype: "api_error" }).reply("Done.")],
  ["stalled", (log) => log.reply("Done.", { ms: 200_000 })],
])("a measurement that is %s is rejected with its reason", async (rejected, story) => {
  expect(await speedOf(story)).toMatchObject({ measurements: [], rejected: [{ rejected }] });
});

test("the live rate is there while the agent works, and goes when it is idle", async () => {
  const home = new Home();
  home.now = Date.now() - 295_000;
  expect((await speedOf((log) => log.shell("ls", "a"), home)).combinedLive).toBe(80);
  expect((await speedOf((log) => log.shell("ls", "a").reply("Done."))).combinedLive).toBeNull();
});

test.each([
  [
    { streamMs: 3000, stallMs: 1000, updates: 50 },
    { durationMs: 2000, rejected: undefined },
  ],
  [{ streamMs: 3000, stallMs: 1500, updates: 50 }, { rejected: "stalled" }],
  [{ streamMs: 3000, stallMs: 0, updates: 4 }, { rejected: "few-updates" }],
  [{ streamMs: 300, stallMs: 0, updates: 400 }, { rejected: "few-updates" }],
  [{ streamMs: 199, stallMs: 0, updates: 50 }, { rejected: "too-short" }],
])("a stream of %o gives %o", (stream, timed) => {
  expect(timeStream({ outputTokens: 100, ...stream })).toMatchObject(timed);
});
