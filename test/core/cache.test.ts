import { expect, test } from "vitest";
import { ClaudeLog } from "../support/claude";
import { Home } from "../support/home";

const writes = (forFiveMinutes, forAnHour) => ({
  cache_creation_input_tokens: forFiveMinutes + forAnHour,
  cache_creation: { ephemeral_5m_input_tokens: forFiveMinutes, ephemeral_1h_input_tokens: forAnHour },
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
