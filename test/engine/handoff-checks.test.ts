import { describe, expect, test } from "vitest";
import { begin, handOff } from "../support/handoff";

describe("Checks", () => {
  const FAILURE = "297 tests, 11 failures";

  test.each([
    "mix test test/cart_test.exs",
    "mix test --only fast",
    "cd apps/cart && mix test",
    "mix credo",
    "mix test run",
    "mix test 12",
  ])("a piped failure outlasts a pass of %s", async (narrower) => {
    const log = begin().shell("mix test 2>&1 | tail -30", FAILURE).shell(narrower, "");
    const { facts, section } = await handOff(log);
    expect(facts.check).toEqual({ command: "mix test 2>&1 | tail -30", outcome: "failed" });
    expect(section("Checks")).toContain(FAILURE);
  });

  test.each([
    ["mix test | tail", "mix test"],
    ["go test -v ./cart -run Total", "go test ./..."],
    ["pytest tests/test_cart.py::test_total -x", "pytest tests/"],
    ["mise exec -- go test ./cart -run Total", "env GOCACHE=/tmp/c go test ./cart"],
    ["bun run lint:fix", "bun run lint"],
    ["npm run lint && npm test", "npm test && npm run lint"],
  ])("a failure of %s is cleared by %s", async (failing, passing) => {
    const { text, facts } = await handOff(begin().shell(failing, FAILURE, true).shell(passing, ""));
    expect(text).not.toContain("failed");
    expect(facts.check.outcome).toBe("passed");
  });

  test("a failure is cleared from the folder that the shell was left in", async () => {
    const log = begin().shell("cd web && npm test", FAILURE, true);
    log.common = { cwd: `${log.cwd}/web` };
    expect((await handOff(log.shell("npm test", ""))).section("Checks")).not.toContain("failed");
  });

  test.each([
    ["go build ./... && go test ./cart -run Total", "go test ./...", "unknown"],
    ["npm test", "TZ=UTC npm test", "failed"],
  ])("a failure of %s is no longer next after a pass of %s", async (failing, passing, outcome) => {
    const { facts, section } = await handOff(begin().shell(failing, FAILURE, true).shell(passing, ""));
    expect(facts.next).toEqual([]);
    expect(section("Checks")).toContain(`${outcome}: \`${failing}\``);
  });

  test("a failure says so when a narrower run has passed after an edit", async () => {
    const log = begin().shell("mix test", FAILURE, true).edit("a.ex").shell("mix test test/a_test.exs", "");
    expect((await handOff(log)).facts.next).toEqual([expect.stringContaining("so it may be mended")]);
  });

  test("a failing suite is not forgotten because one of its tests missed a program", async () => {
    const output = "FAIL test/cli.test.ts\nsh: jq: command not found\nTests: 1 failed, 20 passed";
    const log = begin().shell("npm test", output, true).shell("npm run lint", "");
    expect((await handOff(log)).facts.check).toEqual({ command: "npm test", outcome: "failed" });
  });

  test.each([
    ["git rebase main", true],
    ["sed -i s/a/b/ cart.ts", true],
    ["git checkout -b tax && git status", false],
  ])("a pass may be stale after %s: %s", async (command, isStale) => {
    const { section } = await handOff(begin().shell("npm test", "").shell(command, ""));
    expect(section("Checks").includes("may have changed files")).toBe(isStale);
  });

  test("a command that was refused in any words did not run", async () => {
    const log = begin().call("Bash", { command: "npm test" });
    log.result("Contains brace with quote character", { failed: true, toolDenialKind: "user-rejected" });
    expect((await handOff(log)).facts.check).toBeNull();
  });

  test("a failure is stated, and no run is ordered", async () => {
    const log = begin().shell("npm test", FAILURE, true).reply("It failed before my change too.");
    expect((await handOff(log)).section("Next")).toContain("Failed when last run:\n- `npm test`");
  });

  test("a run in the background has not passed", async () => {
    const log = begin().shell("npm test", "Command running in background with ID: b1. Output is being written");
    expect((await handOff(log)).facts.check.outcome).toBe("unknown");
  });

  test("a commit that a hook refused is a failed check", async () => {
    const { facts } = await handOff(begin().shell("git commit -m Tax", "Found 1 error.", true));
    expect(facts.check).toEqual({ command: "git commit", outcome: "failed" });
  });

  test("a piped failure does not bring the work to a boundary for the advice", async () => {
    const log = begin().edit("cart.ts").shell("mix test | tail", FAILURE).reply("Done.");
    log.save();
    expect((await log.home.latest()).session().vitals.progress.filesInHand).toEqual(["cart.ts"]);
  });
});

test("a failure several unknown runs ago is not called the run before", async () => {
  const check = "npx tsc | tail -3";
  const log = begin().shell(check, "a.ts(1,1): error TS2304: Cannot find name").shell(check, "").shell(check, "");
  expect((await handOff(log)).section("Checks")).toContain(`unknown: \`${check}\` (an earlier run failed)`);
});

test("a line of a commit's message in PowerShell is no check", async () => {
  const log = begin().shell("git commit -m @'\nThe cart's total\nnpm test passes now\n'@", "");
  expect((await handOff(log)).text).not.toContain("## Checks");
});

test.each([
  [`./scripts/Save.ps1 -Out 'reviews/lint-round.md'`, false],
  ["Invoke-Pester ./tests", true],
])("PowerShell's -Command %s is a check: %s", async (script, isCheck) => {
  const { text } = await handOff(begin().shell(`pwsh -NoProfile -Command "${script}"`, ""));
  expect(text.includes("## Checks")).toBe(isCheck);
});
