import { expect, test } from "vitest";
import { ClaudeLog } from "../support/claude";
import { Home } from "../support/home";

const HOUR = 3_600_000;
const counts = (input_tokens) => ({
  output: 100,
  usage: { input_tokens, cache_read_input_tokens: 0, cache_creation_input_tokens: 0 },
});

test("a total covers a subagent that answered after the last response, but not a later run", async () => {
  const log = new ClaudeLog(new Home());
  const startTime = Date.now() - 5 * HOUR;
  log.time = startTime;
  log.prompt("Fix the cart").reply("Started.", counts(1000));
  const child = new ClaudeLog(log.home);
  Object.assign(child, { time: startTime + HOUR, common: { isSidechain: true, agentId: "late" } });
  child.path = `${log.folder}/${log.id}/subagents/agent-late.jsonl`;
  child.reply("Found it.", counts(100_000)).save();
  const modelUsage = { [log.model]: { inputTokens: 101_000, outputTokens: 200, costUSD: 2 } };
  log.add({ type: "cost-state", startTime, totalDuration: 1000, modelUsage }).save();
  const cost = async () => (await log.home.usage("session")).rows[0].cost;
  expect(await cost()).toBeCloseTo(2, 4);

  log.reply("More.", { ...counts(10_000), ms: 2 * HOUR }).save();
  expect(await cost()).toBeCloseTo(2 + 0.03 + 0.0015, 4);
});
