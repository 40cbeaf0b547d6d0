import { describe, expect, test } from "vitest";
import { CopilotLog } from "../support/copilot";
import { Home, usage } from "../support/home";

const start = (data) => new CopilotLog(new Home(), data).prompt();

/** History, which must equal the session's own figure. */
async function spendOf(log) {
  log.save();
  const { totals, responses } = await log.home.usage();
  expect((await log.home.look()).usage).toEqual(totals);
  return { totals, responses };
}

describe("a release that records each call", () => {
  test("is exact before its shutdown, and the same after it", async () => {
    const log = start().record({ inputTokens: 9000, cacheReadTokens: 4000, outputTokens: 70 }).message();
    const expected = { totals: usage(5000, 4000, 0, 70), responses: 1 };
    expect(await spendOf(log)).toEqual(expected);
    expect(await spendOf(log.shutdown(1, 9000, 70, 4000))).toEqual(expected);
  });

  test.each([
    ["take up", [2, 3000, 30]],
    ["leave out", [1, 2000, 20]],
  ])("counts a crashed run once, where later totals %s its calls", async (_, totals) => {
    const log = start().record({ inputTokens: 1000, outputTokens: 10 }).message().add("session.resume");
    log
      .record({ inputTokens: 2000, outputTokens: 20 })
      .message()
      .shutdown(...totals);
    expect(await spendOf(log)).toEqual({ totals: usage(3000, 0, 0, 30), responses: 2 });
  });

  test("counts a compaction once, with or without a record of it", async () => {
    const compactionTokensUsed = { inputTokens: 500, outputTokens: 5 };
    const log = start().record({ ...compactionTokensUsed, interactionType: "conversation-compaction" });
    for (const _ of [1, 2]) log.add("session.compaction_complete", { success: true, compactionTokensUsed });
    expect(await spendOf(log)).toEqual({ totals: usage(1000, 0, 0, 10), responses: 2 });
  });

  test("takes the context and the window from the main conversation alone", async () => {
    const log = start().record({ inputTokens: 150_000, outputTokens: 40, maxPromptTokens: 936_000 }).message();
    const small = { inputTokens: 700, outputTokens: 7, maxPromptTokens: 64_000 };
    log.record(small, { agentId: "helper" }).record({ ...small, interactionType: "conversation-background" });
    log.shutdown(3, 151_400, 54).save();
    expect((await log.home.look()).context).toMatchObject({ tokens: 150_040, window: 936_000, basis: "reported" });
  });

  test("forgets the window when the model is changed", async () => {
    const log = start().record({ inputTokens: 9000, maxPromptTokens: 936_000 }).message();
    log.add("session.model_change", { newModel: "gpt-5-mini" }).save();
    expect((await log.home.look()).context).toMatchObject({ window: 128_000, windowSource: "assumed" });
  });

  test("ties a subagent to its dispatch", async () => {
    const helper = { agentId: "helper" };
    const log = start().message({ toolRequests: [{ toolCallId: "t", name: "task", arguments: { prompt: "Look" } }] });
    log
      .add("subagent.started", { toolCallId: "t" }, helper)
      .record({ inputTokens: 700, outputTokens: 7 }, helper)
      .save();
    expect((await log.home.look()).routes).toMatchObject([{ actualModel: log.model, usage: usage(700, 0, 0, 7) }]);
  });
});

describe("an older release", () => {
  test("has as many responses as messages, and is exact once a long run has ended", async () => {
    const log = start();
    for (let made = 0; made < 40; made++) log.message({ outputTokens: 10 });
    expect(await spendOf(log)).toEqual({ totals: { ...usage(0, 0, 0, 400), lowerBound: true }, responses: 40 });
    expect(await spendOf(log.shutdown(40, 8000, 400))).toEqual({ totals: usage(8000, 0, 0, 400), responses: 40 });
  });

  test("keeps its system prompt and tools through a compaction that gives no new size", async () => {
    const log = start().message({ outputTokens: 10 });
    log.add("session.compaction_start", { systemTokens: 30_000, toolDefinitionsTokens: 10_000 });
    log.add("session.compaction_complete", { success: true, compactionTokensUsed: { outputTokens: 4000 } }).save();
    expect((await log.home.look()).context).toMatchObject({ tokens: 44_000, basis: "estimated", compactsAt: 160_000 });
  });

  test("is a lower bound where its messages have no count at all", async () => {
    const log = start().message().save();
    expect((await log.home.usage()).totals.lowerBound).toBe(true);
    expect(await spendOf(log.shutdown(1, 8000, 40))).toEqual({ totals: usage(8000, 0, 0, 40), responses: 1 });
  });

  test.each([
    ["claude-opus-4.8", "default", 200_000],
    ["claude-opus-4.8", "long_context", 936_000],
    ["gpt-5.4", null, 272_000],
    ["gpt-5-mini", "long_context", 128_000],
  ])("gives %s in the tier %s a window of %i", async (model, contextTier, window) => {
    const log = start({ selectedModel: model, contextTier }).message({ model, outputTokens: 10 }).save();
    expect((await log.home.look()).context.window).toBe(window);
  });
});
