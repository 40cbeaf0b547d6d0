import { execFileSync } from "node:child_process";
import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ClaudeLog } from "../support/claude";
import { Home } from "../support/home";

const run = (cwd, command, ...args) => execFileSync(command, args, { cwd, encoding: "utf8", stdio: "pipe" });

function packed(home) {
  return join(
    home.path,
    JSON.parse(run(".", "npm", "pack", "--ignore-scripts", "--json", "--pack-destination", home.path))[0].filename,
  );
}

/** A repository of the working tree, so that uncommitted changes are tested too. */
function repository(home) {
  const copy = join(home.path, "repository");
  for (const name of run(".", "git", "ls-files", "-co", "--exclude-standard").trim().split("\n").filter(existsSync))
    cpSync(name, join(copy, name));
  run(copy, "git", "init");
  run(copy, "git", "add", ".");
  run(copy, "git", "-c", "user.name=Test", "-c", "user.email=test@example.org", "commit", "-m", "Copy");
  return `git+file://${copy}`;
}

test.each([packed, repository])(
  "the command line works when installed outside the checkout: %o",
  { timeout: 600_000 },
  (origin) => {
    const home = new Home();
    new ClaudeLog(home).turn("Fix the cart", 100_000).save();
    home.write("tools/package.json", {});
    run(join(home.path, "tools"), "npm", "install", "--prefer-offline", "--no-audit", "--no-fund", origin(home));
    const leeway = (...args) =>
      JSON.parse(
        execFileSync(process.execPath, [join(home.path, "tools/node_modules/.bin/leeway"), ...args, "--json"], {
          cwd: home.project,
          env: home.env,
        }),
      );
    expect([leeway("check").verdict, leeway("usage").responses]).toEqual(["caution", 1]);
  },
);
