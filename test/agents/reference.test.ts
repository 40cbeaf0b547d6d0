import { describe, expect, test } from "vitest";
import { Home } from "../support/home";
import { capture, captureNames, hasSharedData, publicFiles, reportsIn } from "../support/reference";

describe.skipIf(!hasSharedData)("with the reference data", () => {
  test.each(captureNames(/^(?!opencode)/))("%s gives the totals that the model served", async (name) => {
    const { home, truth } = capture(name);
    const { totals, problems } = await home.usage();
    expect(totals).toMatchObject(truth.expectedTotals);
    expect(problems).toEqual([]);
  });

  test.each(captureNames(/^(claude|codex|pi|selesai)/))(
    "%s is marked if, and only if, it falls short",
    async (name) => {
      const { home, truth } = capture(name);
      const { totals } = await home.usage();
      const served = truth.totalsServed?.output ?? truth.totals.served.output_tokens;
      expect(Boolean(totals.lowerBound)).toBe(totals.output < served);
    },
  );

  test.each(captureNames(/^claude-(subagents|hooks|v)|^(?!opencode).*subagents/))(
    "%s lists each dispatch once",
    async (name) => {
      const { home, truth } = capture(name);
      const routes = (await reportsIn(home)).flatMap((report) => report.routes);
      for (const { actualModel } of routes) expect(JSON.stringify(truth)).toContain(`"${actualModel}"`);
      expect(routes.length).toBeGreaterThan(0);
      expect(new Set(routes.map(({ id }) => id)).size).toBe(routes.length);
      expect(routes.filter(({ actualModel, usage }) => !actualModel || !usage)).toEqual([]);
    },
  );

  test("rates without the first-token wait are within 5% of the scripted 80", async () => {
    const [{ throughput }] = await reportsIn(capture("claude-basic").home);
    const means = throughput.means.filter((mean) => !mean.includesFirstTokenWait);
    expect(means.length).toBeGreaterThan(0);
    for (const { tokensPerSecond } of means) expect(Math.abs(tokensPerSecond - 80)).toBeLessThan(4);
  });

  test("every public session opens, with a context inside its window and no absurd rate", async () => {
    const home = new Home();
    for (const path of publicFiles()) {
      const { context, throughput } = await home.look(path);
      expect(context.tokens, path).toSatisfy((tokens) => tokens >= 0 && tokens <= context.window);
      expect(
        throughput.measurements.filter(({ tokensPerSecond }) => tokensPerSecond > 1000),
        path,
      ).toEqual([]);
    }
  });
});
