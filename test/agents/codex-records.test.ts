import { expect, test } from "vitest";
import { CodexLog } from "../support/codex";
import { Home, usage } from "../support/home";

const record = (log, response_id, model, input_tokens, cached_input_tokens, output_tokens) =>
  log.add("token_usage_record", {
    response_id,
    model,
    usage: { input_tokens, cached_input_tokens, output_tokens, total_tokens: input_tokens + output_tokens },
  });

test("each usage record is one response, whether or not a counter repeats it", async () => {
  const home = new Home();
  const log = new CodexLog(home).prompt("Fix the cart");
  record(log, "answer", "gpt-5-codex", 30_000, 10_000, 200).reply("Done.", 30_000, 10_000, 200);
  // A compaction on the server has a record, and never enters the counters.
  record(log, "summary", "gpt-5-mini", 31_000, 30_000, 900).counters().save();

  const totals = usage(21_000, 40_000, 0, 1100);
  expect(await home.usage("model")).toMatchObject({
    totals,
    responses: 2,
    rows: [
      { key: "gpt-5-codex", usage: usage(20_000, 10_000, 0, 200) },
      { key: "gpt-5-mini", usage: usage(1000, 30_000, 0, 900) },
    ],
  });
  expect((await home.look()).usage).toEqual(totals);
});

test("a usage record gives the context while its tools still run", async () => {
  const home = new Home();
  record(new CodexLog(home).prompt("Fix the cart"), "call", "gpt-5-codex", 135_000, 0, 200).save();
  expect((await home.look()).context).toMatchObject({ tokens: 135_200, percent: 50, basis: "reported" });
});
