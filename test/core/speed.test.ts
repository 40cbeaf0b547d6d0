import { describe, expect, test } from "vitest";
import { timeStream } from "../../src/core/speed/gate";
import { throughputOf } from "../../src/core/speed/speed";
import { StreamMeter } from "../../src/core/speed/stream-meter";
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
  [{ streamMs: 3000, stallMs: 0, updates: 50, outputTokens: 0 }, { rejected: "no-count" }],
  [
    { streamMs: 3000, stallMs: 0 },
    { rejected: undefined, includesFirstTokenWait: false },
  ],
])("a stream of %o gives %o", (stream, timed) => {
  expect(timeStream({ outputTokens: 100, ...stream })).toMatchObject(timed);
});

test.each([
  [2000, 100_000, 20],
  [20, 4000, 5],
])("%i tokens in %i ms is slow, but no stall", async (output, ms, tokensPerSecond) => {
  expect((await speedOf((log) => log.reply("Done.", { output, ms }))).measurements).toMatchObject([
    { tokensPerSecond },
  ]);
});

test("a stream is timed from its first update, and its long gaps are stalls", () => {
  const meter = new StreamMeter();
  for (const time of [1000, 1100, 1599, 2099, 2200]) meter.update(time, 40);
  expect(meter.timing()).toEqual({ outputTokens: 50, streamMs: 1200, stallMs: 500, updates: 5 });
});

describe("of timed runs", () => {
  const NOW = 1_000_000;
  /** Each took a second, so its tokens are its rate. */
  const response = (secondsAgo, outputTokens, rest = {}) => {
    const endedAt = NOW - 1000 * secondsAgo;
    return { requestedAt: endedAt - 1000, endedAt, outputTokens, toolCall: false, ...rest };
  };
  const stream = (secondsAgo, outputTokens, done) => ({
    time: NOW - 1000 * secondsAgo,
    stream: { outputTokens, streamMs: 1000, stallMs: 0, updates: 20 },
    done,
  });
  const run = (rest) => ({ subagent: null, responses: [], streams: [], working: true, ...rest });

  test("a finished stream replaces the measure of its own response, and no other", () => {
    const responses = [response(30, 30), response(20, 40), response(10, 50)];
    const { measurements } = throughputOf(
      [run({ responses, streams: [stream(19.5, 90, true), stream(1, 70, false)] })],
      NOW,
    );
    expect(measurements.map(({ tokensPerSecond }) => tokensPerSecond)).toEqual([30, 90, 50]);
  });

  test.each([
    ["the last three responses'", { responses: [900, 30, 60, 90].map((n, at) => response(40 - at, n)) }, 60],
    ["not an old response's", { responses: [response(200, 900), response(10, 50)] }, 50],
    ["not a rejected response's", { responses: [response(20, 50), response(10, 900, { aborted: true })] }, 50],
    [
      "of one kind of timing",
      { responses: [response(20, 900), response(10, 50, { firstTokenAt: NOW - 10_500 })] },
      100,
    ],
    ["the stream's that is under way", { responses: [response(20, 50)], streams: [stream(1, 70, false)] }, 70],
    ["not a stream's that has gone quiet", { responses: [response(20, 50)], streams: [stream(6, 70, false)] }, 50],
  ])("the live rate is %s", (_, timed, rate) => {
    expect(throughputOf([run(timed)], NOW).combinedLive).toBe(rate);
  });

  test.each([
    ["waits for", undefined, 130],
    ["writes beside", NOW - 500, 180],
  ])("the combined rate, while the main model %s its subagents", (_, generatingSince, rate) => {
    const subagents = [60, 70].map((tokens) => run({ subagent: `a${tokens}`, responses: [response(5, tokens)] }));
    const main = run({ responses: [response(20, 50)], generatingSince });
    expect(throughputOf([main, ...subagents], NOW).combinedLive).toBe(rate);
  });
});
