import { expect, test } from "vitest";
import { ClaudeLog } from "../support/claude";
import { CodexLog } from "../support/codex";
import { Home } from "../support/home";

const MINUTE = 60_000;

const writes = (forFiveMinutes, forAnHour) => ({
  cache_creation_input_tokens: forFiveMinutes + forAnHour,
  cache_creation: { ephemeral_5m_input_tokens: forFiveMinutes, ephemeral_1h_input_tokens: forAnHour },
});

async function goingOnAfter(log, pause) {
  log.save();
  log.home.now = log.time + pause;
  return (await log.home.look()).forecast.options.find(({ name }) => name === "Go on");
}

test.each([
  ["five minutes", writes(100, 0), 5 * MINUTE],
  ["an hour", writes(0, 100), 60 * MINUTE],
])("a cache written for %s is free to go on with until then, and is read again after", async (_, usage, lifetime) => {
  const log = new ClaudeLog(new Home()).prompt("Fix the cart").reply("Done.", { context: 90_000, usage });
  expect(await goingOnAfter(log, lifetime - 1000)).toMatchObject({ oneOff: null, oneOffCause: "nothing" });
  expect(await goingOnAfter(log, lifetime + 1000)).toMatchObject({
    oneOff: { low: 90_000, mid: 90_000, high: 90_000 },
    oneOffCause: expect.stringContaining("the cache has expired"),
  });
});

test("a cache whose lifetime is not logged is never said to have expired", async () => {
  const log = new CodexLog(new Home()).prompt("Fix the cart").reply("Done.", 90_000, 80_000, 50);
  expect((await goingOnAfter(log, 30 * MINUTE)).oneOff).toBeNull();
});

// Sonnet 4.5 lists, for a million tokens: input $3, output $15, cache reads $0.30, and writes $3.75, or $6 for an hour.
test.each([
  ["input", { input_tokens: 100_000 }, 0.3],
  ["output", { output_tokens: 10_000 }, 0.15],
  ["cache reads", { cache_read_input_tokens: 100_000 }, 0.03],
  ["five-minute writes", writes(100_000, 0), 0.375],
  ["one-hour writes", writes(0, 100_000), 0.6],
  ["writes of both kinds", writes(60_000, 40_000), 0.225 + 0.24],
])("the list price of %s", async (_, counts, dollars) => {
  const home = new Home();
  const none = { input_tokens: 0, output_tokens: 0, cache_read_input_tokens: 0, cache_creation_input_tokens: 0 };
  new ClaudeLog(home)
    .prompt("Fix the cart")
    .reply("Done.", { usage: { ...none, ...counts } })
    .save();
  expect((await home.usage()).cost).toBeCloseTo(dollars, 6);
});
