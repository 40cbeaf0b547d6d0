import { describe, expect, test } from "vitest";
import { findSessions } from "../../src/engine/session/discover";
import { Home } from "../support/home";
import { capture, captureNames, hasSharedData, publicFiles } from "../support/reference";

async function reportsIn(home) {
  const project = home.open();
  const reports = [];
  for (const found of findSessions(project.machine, project.workspace)) {
    const follower = await project.open(found, "full");
    const session = follower.session();
    reports.push(project.report(follower, session, project.check({ session })));
  }
  return reports;
}

describe.skipIf(!hasSharedData)("with the reference data", () => {
  test.each(captureNames(/^(claude|codex)/))("%s gives the totals that the model served", async (name) => {
    const { home, truth } = capture(name);
    const { totals, problems } = await home.usage();
    expect(totals).toMatchObject(truth.expectedTotals);
    expect(problems).toEqual([]);
  });

  test.each(captureNames(/^claude-(subagents|hooks|v)|^codex.*subagents/))(
    "%s lists each dispatch once",
    async (name) => {
      const routes = (await reportsIn(capture(name).home)).flatMap((report) => report.routes);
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
    for (const path of publicFiles(/^(claude|codex)/)) {
      const { context, throughput } = await home.look(path);
      expect(context.percent, path).toBeLessThanOrEqual(100);
      expect(
        throughput.measurements.filter(({ tokensPerSecond }) => tokensPerSecond > 1000),
        path,
      ).toEqual([]);
    }
  });
});
