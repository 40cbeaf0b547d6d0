import { renameSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ClaudeLog } from "../support/claude";
import { Home } from "../support/home";

test.each([
  ["zeta", "alpha", "zeta"],
  ["alpha", "zeta", "alpha"],
])("a session's spend follows it from %s to %s and back to %s", async (first, ...later) => {
  const home = new Home();
  const log = new ClaudeLog(home, "moving", join(home.path, first)).turn("Fix the cart");
  utimesSync(log.save(), new Date(log.time), new Date(log.time));
  await home.usage();
  for (const name of later) {
    const { cwd, path } = new ClaudeLog(home, log.id, join(home.path, name));
    renameSync(join(home.path, log.path), home.write(path, ""));
    Object.assign(log, { cwd, path }).add({ type: "relocated", relocatedCwd: cwd }).turn("Go on");
    utimesSync(log.save(), new Date(log.time), new Date(log.time));
    expect((await home.usage("project")).rows.map(({ key }) => key)).toEqual([cwd]);
  }
});
