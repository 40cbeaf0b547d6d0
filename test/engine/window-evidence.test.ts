import { expect, test } from "vitest";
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
