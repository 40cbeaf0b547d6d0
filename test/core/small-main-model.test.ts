import { expect, test } from "vitest";
import { ClaudeLog } from "../support/claude";
import { Home } from "../support/home";

test("a session that has gone over to a small model sends only light work to it", async () => {
  const home = new Home();
  const log = Object.assign(new ClaudeLog(home), { model: "claude-opus-5" }).turn("Plan the shop");
  Object.assign(log, { model: "claude-haiku-4-5" }).turn("Go on").save();
  const modelFor = async (task) => (await home.api().route({ request: { brief: "Look at the cart", task } })).model;
  expect(
    await modelFor({
      uncertainty: "low",
      errorCost: "low",
      contextComplexity: "low",
      verifiable: true,
      sideEffects: false,
    }),
  ).toBe("claude-haiku-4-5");
  expect(await modelFor({ criticalReview: true })).toBe("claude-opus-5");
});
