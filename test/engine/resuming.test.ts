// Each `look` opens the folder anew, as a command does, so the second one goes on from what the first one saved.
import { statSync } from "node:fs";
import { expect, test } from "vitest";
import { ClaudeLog } from "../support/claude";
import { Home, prose } from "../support/home";

test("a log that is rewritten in place, and longer than before, is read from its start", async () => {
  const home = new Home();
  const log = new ClaudeLog(home).prompt("Fix the cart").reply("Done.", { context: 150_110, output: 100 });
  const path = log.save();
  const before = statSync(path);
  expect([(await home.look()).context.tokens, (await home.usage()).totals.output]).toEqual([150_110, 100]);

  // The old lines keep their lengths, so only their content shows that they have changed.
  const corrected = home.read(path).replace("150000", "110000").replace('"output_tokens":100', '"output_tokens":700');
  home.write(path, corrected + log.prompt("Go on").take());
  expect(statSync(path).ino).toBe(before.ino);
  expect(await home.look()).toMatchObject({ verdict: "caution", context: { tokens: 110_110 }, problems: [] });
  expect((await home.usage()).totals).toMatchObject({ cacheRead: 110_000, output: 700 });
});

test("steps that an earlier check read still size the tasks", async () => {
  const home = new Home();
  const log = new ClaudeLog(home);
  const build = (part) =>
    log
      .prompt(`Build part ${part}: ${prose(50_000)}`)
      .edit(`${part}.ts`)
      .reply("Done.");
  for (const part of "abc") build(part);
  log.save();
  expect((await home.look(undefined, { tasks: 3 })).capacity).toMatchObject({ stepsSeen: 0 });

  for (const part of "de") build(part);
  log.turn("Tidy up", 78_000).save();
  expect(await home.look(undefined, { tasks: 5 })).toMatchObject({
    verdict: "new-session",
    capacity: { stepsSeen: 5, fits: "in a fresh session" },
  });
});
