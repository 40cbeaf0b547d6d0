import { describe, expect, test } from "vitest";
import { ClaudeLog } from "../support/claude";
import { Home, prose } from "../support/home";

const session = (home, id, version = "2.1.358") =>
  Object.assign(new ClaudeLog(home, id, `/${id}`), { model: "claude-opus-5", common: { version } });

const windowOfAnother = async (home) =>
  (await home.look(session(home, "another").turn("Fix the cart", 350_000).save())).context.window;

test("a scan that goes on from the last one still knows the session's release", async () => {
  const home = new Home();
  const long = session(home, "long").turn(prose(20_000), 500_000);
  for (const context of [510_000, 520_000]) {
    long.turn("Go on", context).save();
    await home.usage();
  }
  expect(await windowOfAnother(home)).toBe(1_000_000);
});

test.each(["usage", "look"])(
  "what an older release held is not credited to the one that resumes it (%s)",
  async (how) => {
    const home = new Home();
    const long = session(home, "long", "2.1.300").turn("Build the shop", 600_000);
    const path = Object.assign(long, { common: { version: "2.1.358" } })
      .turn("Go on", 30_000)
      .save();
    await (how === "usage" ? home.usage() : home.look(path));
    expect(await windowOfAnother(home)).toBe(400_000);
  },
);

test("auto-compaction that was turned off in a very large state file is seen", async () => {
  const home = new Home();
  home.write(".claude.json", JSON.stringify({ history: "x".repeat(6_000_000), autoCompactEnabled: false }, null, 2));
  expect(await windowOfAnother(home)).toBe(1_000_000);
});

test("a smaller window that is set afterwards is not disproved by what the session already holds", async () => {
  const home = new Home();
  const path = session(home, "long").turn("Build the shop", 300_000).save();
  home.write(".claude/settings.json", { autoCompactWindow: 200_000 });
  expect(await home.look(path)).toMatchObject({ verdict: "stop", context: { window: 200_000 } });
});

test("one request may overshoot the window at which the agent compacts", async () => {
  const home = new Home();
  const path = session(home, "long").turn("Build the shop", 405_000).save();
  expect(await home.look(path)).toMatchObject({ verdict: "stop", context: { window: 400_000 } });
});

test.each(["usage", "look"])("one project's own setting says nothing of another's window (%s)", async (how) => {
  const home = new Home();
  home.write("shop/.claude/settings.json", { autoCompactWindow: 1_000_000 });
  const log = Object.assign(new ClaudeLog(home), { model: "claude-opus-5" });
  const path = log.turn("Build the shop", 600_000).save();
  await (how === "usage" ? home.usage() : home.look(path));
  expect(await windowOfAnother(home)).toBe(400_000);
});

describe("a flag or a refused settings file that Leeway cannot see", () => {
  const compactedAt = (home, preTokens, trigger = "auto") =>
    Object.assign(session(home, "long"), { model: "claude-sonnet-4-6" })
      .turn("Build the shop", 60_000)
      .add({ type: "system", subtype: "compact_boundary", compactMetadata: { trigger, preTokens } });

  test("shows where the agent compacts by itself, long before it was expected to", async () => {
    const home = new Home();
    const { context, reasons } = await home.look(compactedAt(home, 68_000).turn("Go on", 63_000).save());
    expect(reasons[0]).toContain("5K tokens are left before the size at which the agent last compacted");
    expect(context).toMatchObject({ window: 200_000, compactsAt: 68_000, room: 5000 });
  });

  test.each([
    ["the user asked for the compaction", 68_000, "manual", 63_000],
    ["it came when it was due", 171_000, "auto", 63_000],
    ["the session has since held more", 68_000, "auto", 90_000],
  ])("is not inferred when %s", async (_, preTokens, trigger, later) => {
    const home = new Home();
    const path = compactedAt(home, preTokens, trigger).turn("Go on", later).save();
    expect((await home.look(path)).context.compactsAt).toBe(167_000);
  });

  test.each(["usage", "look"])(
    "is not taken for a smaller window, whose compaction it was too early for (%s)",
    async (how) => {
      const home = new Home();
      const compactMetadata = { trigger: "auto", preTokens: 121_000 };
      const log = session(home, "long").turn("Build the shop", 120_000);
      const path = log
        .add({ type: "system", subtype: "compact_boundary", compactMetadata })
        .turn("Go on", 195_000)
        .save();
      await (how === "usage" ? home.usage() : home.look(path));
      expect((await home.look(path)).context.window).toBe(400_000);
      expect(await home.look(session(home, "next").turn("Fix the cart").save())).toMatchObject({
        context: { window: 400_000 },
      });
    },
  );

  test("is forgotten when the agent reports its window", async () => {
    const home = new Home();
    const log = compactedAt(home, 68_000).turn("Go on", 50_000);
    log.add({ type: "system", subtype: "local_command", contextUsage: { raw_max_tokens: 200_000 } });
    expect((await home.look(log.save())).context.compactsAt).toBe(167_000);
  });

  test("is allowed for in the report, which calls a window unconfirmed until the agent has reported it", () => {
    const home = new Home();
    const log = Object.assign(session(home, "short"), { model: "claude-haiku-4-5" }).turn("Fix the cart");
    const why = () => home.run(["check", log.save(), "--why"]).stdout.replace(/\s+/g, " ");
    expect(why()).toContain("200K, the agent’s default for this model (the agent has not confirmed it)");
    log.add({ type: "system", subtype: "local_command", contextUsage: { raw_max_tokens: 200_000 } });
    expect(why()).not.toContain("confirmed");
  });
});
