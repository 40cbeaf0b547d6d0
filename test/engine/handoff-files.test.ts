import { chmodSync, existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ClaudeLog } from "../support/claude";
import { Home } from "../support/home";
import { canMount, smallDisk } from "../support/small-disk";

function homeWithSession() {
  const home = new Home();
  new ClaudeLog(home).turn("Add coupons", 20_000).save();
  return home;
}

test.skipIf(!canMount).each([0, 4096, 8192])("with %i bytes free, nothing is left behind", async (bytesLeft) => {
  const home = homeWithSession();
  const disk = await smallDisk(home, home.project);
  disk.fill(bytesLeft);
  expect(disk.run(["handoff", "--write"]).stderr).toContain("the disk is full");
  expect(existsSync(join(disk.path, ".leeway"))).toBe(false);
});

test("a read-only index is named, and no checkpoint is written", () => {
  const home = homeWithSession();
  chmodSync(home.write("shop/.leeway/MEMORY.md", "mine\n"), 0o444);
  expect(home.run(["handoff", "--write"]).stderr).toContain("MEMORY.md: it is read-only");
  expect(readdirSync(join(home.project, ".leeway"))).toEqual(["MEMORY.md"]);
});

test.each([
  ["", "*\n"],
  ["plan-*\n", "plan-*\n"],
])("a .gitignore of %j becomes %j", (before, after) => {
  const home = homeWithSession();
  const path = home.write("shop/.leeway/.gitignore", before);
  home.json(["handoff", "--write"]);
  expect(home.read(path)).toBe(after);
});
