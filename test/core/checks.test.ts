import * as fc from "fast-check";
import { expect, test } from "vitest";
import { showsFailure } from "../../src/core/activity/check-output";
import { simpleCommands } from "../../src/core/activity/command-line";
import { purposeOf } from "../../src/core/activity/purpose";
import { outcomeOf, pipelinesOf } from "../../src/core/handoff/outcome";

const outcome = (command, text, exit = 0) =>
  outcomeOf(pipelinesOf(simpleCommands(command)), { text, failed: exit > 0, status: exit ? undefined : "exit-zero" });

/** A command, the end of a run that failed, and the end of one that passed if the tool says so. */
const TOOLS = [
  ["mix test", "297 tests, 11 failures", "3 doctests, 297 tests, 0 failures, 2 excluded"],
  ["mix compile", "== Compilation error in file lib/cart.ex =="],
  ["uv run pytest -q", "2 failed, 40 passed in 1.20s", "42 passed, 1 xfailed, 2 warnings in 61.20s (0:01:01)"],
  ["python -m pytest", "===== 1 error in 0.21s =====", "===== 42 passed in 0.21s ====="],
  ["python3 -m unittest", "Ran 4 tests in 0.1s\n\nFAILED (failures=1)", "Ran 4 tests in 0.1s\n\nOK"],
  ["python manage.py test", "FAILED (errors=2)", "OK (skipped=1)"],
  ["npx jest", "Tests:       1 failed, 9 passed, 10 total", "Tests:       10 passed, 10 total"],
  ["pnpm vitest run", "      Tests  \u001b[31m1 failed\u001b[0m | 9 passed (10)", "      Tests  10 passed (10)"],
  ["yarn mocha", "  9 passing (20ms)\n  1 failing", "  10 passing (2s)"],
  ["bun test", " 9 pass\n 1 fail", " 10 pass\n 0 fail"],
  ["deno test", "FAILED | 9 passed | 1 failed (12ms)", "ok | 10 passed | 0 failed (12ms)"],
  ["node --test", "ℹ pass 9\nℹ fail 1", "ℹ pass 10\nℹ fail 0"],
  ["npx playwright test", "  1 failed\n    [chromium] › cart.spec.ts\n  9 passed (3.1s)", "  10 passed (3.1s)"],
  ["npx cypress run", "    ✖  1 of 3 failed (33%)     00:12  9  8  1", "    ✔  All specs passed!   00:12  9  9"],
  ["npx jasmine", "10 specs, 1 failure", "10 specs, 0 failures"],
  ["ng test", "TOTAL: 1 FAILED, 9 SUCCESS", "TOTAL: 10 SUCCESS"],
  ["go test ./...", "FAIL\tshop/cart\t0.01s\nok  \tshop/tax\t0.02s\nFAIL", "ok  \tshop/cart\t(cached)"],
  ["go vet ./...", "cart/total.go:12:2: undefined: tax"],
  ["golangci-lint run", "2 issues:\n* errcheck: 2", "0 issues."],
  ["cargo test", "test result: FAILED. 9 passed; 1 failed; 0 ignored", "test result: ok. 10 passed; 0 failed"],
  [
    "cargo nextest run",
    "Summary [   0.2s] 10 tests run: 9 passed, 1 failed",
    "Summary [   0.2s] 10 tests run: 10 passed, 0 skipped",
  ],
  [
    "cargo +nightly clippy",
    "error: could not compile `shop`",
    "    Finished `dev` profile [unoptimized] target(s) in 1s",
  ],
  ["bundle exec rspec", "10 examples, 1 failure", "10 examples, 0 failures, 1 pending"],
  [
    "bin/rails test",
    "9 runs, 20 assertions, 0 failures, 1 errors, 0 skips",
    "9 runs, 20 assertions, 0 failures, 0 errors, 0 skips",
  ],
  ["bundle exec rubocop", "9 files inspected, 2 offenses detected", "9 files inspected, no offenses detected"],
  ["vendor/bin/phpunit", "FAILURES!\nTests: 9, Assertions: 12, Failures: 1.", "OK (9 tests, 12 assertions)"],
  ["php artisan test", "  Tests:    1 failed, 8 passed (12 assertions)", "  Tests:    9 passed (12 assertions)"],
  ["vendor/bin/phpstan analyse", " [ERROR] Found 2 errors", " [OK] No errors"],
  ["./mvnw -q verify", "[ERROR] Tests run: 9, Failures: 1, Errors: 0", "[INFO] BUILD SUCCESS"],
  ["./gradlew :app:testDebugUnitTest", "9 tests completed, 1 failed", "BUILD SUCCESSFUL in 3s"],
  ["sbt test", "[info] *** 1 TEST FAILED ***", "[info] All tests passed."],
  ["dotnet test", "Failed!  - Failed:     1, Passed:     8", "Passed!  - Failed:     0, Passed:     9"],
  ["dotnet build", "Cart.cs(3,9): error CS1002: ; expected", "Build succeeded.\n    0 Error(s)"],
  [
    "swift test",
    "Executed 9 tests, with 1 failure (0 unexpected) in 0.1 (0.1) seconds",
    "Executed 9 tests, with 0 failures (0 unexpected) in 0.1 (0.1) seconds",
  ],
  ["xcodebuild -scheme Shop test", "** TEST FAILED **", "** TEST SUCCEEDED **"],
  ["flutter test", "00:02 +8 -1: Some tests failed.", "00:02 +9: All tests passed!"],
  ["ctest", "89% tests passed, 1 tests failed out of 9", "100% tests passed, 0 tests failed out of 9"],
  ["make -j4", "cart.c:3:9: error: expected ';'\nmake: *** [cart.o] Error 1"],
  [
    "bazel test //...",
    "Executed 2 out of 2 tests: 1 test passes and 1 fails locally.",
    "Executed 2 out of 2 tests: 2 tests pass.",
  ],
  ["zig build test", "Build Summary: 1/3 steps succeeded; 1 failed; 8/9 tests passed; 1 failed"],
  ["bats test", "ok 1 adds\nnot ok 2 rounds"],
  ["npx tsc --noEmit", "src/cart.ts(3,9): error TS2304: Cannot find name 'tax'."],
  ["npx eslint .", "✖ 3 problems (1 error, 2 warnings)"],
  [
    "npx biome check",
    "Checked 9 files in 8ms. No fixes applied.\nFound 1 error.",
    "Checked 9 files in 8ms. No fixes applied.",
  ],
  [
    "npx prettier --check .",
    "[warn] Code style issues found in 2 files.",
    "All matched files use Prettier code style!",
  ],
  ["ruff check", "Found 2 errors.", "All checks passed!"],
  ["mypy .", "Found 1 error in 1 file (checked 9 source files)", "Success: no issues found in 9 source files"],
  ["pyright", "1 error, 0 warnings, 0 informations", "0 errors, 0 warnings, 0 informations"],
  ["flake8", "cart.py:3:1: F401 'os' imported but unused"],
  ["shellcheck run.sh", "In run.sh line 3:\necho $a\n     ^-- SC2086 (info): Double quote"],
  ["pre-commit run -a", "ruff.....................Failed"],
  ["npx turbo run test", "@shop/cart:test:  1 fail", " Tasks:    3 successful, 3 total"],
  ["docker compose exec -T web pytest", "1 failed in 0.1s", "1 passed in 0.1s"],
];

test.each(TOOLS)("a pipe does not hide how %s went", (command, failure, success) => {
  const piped = `cd shop && ${command} 2>&1 | tail -30`;
  expect(outcome(piped, failure)).toBe("failed");
  expect([showsFailure(failure), showsFailure(success ?? "")]).toEqual([true, false]);
  expect(outcome(piped, success ?? "")).toBe(success ? "passed" : "unknown");
});

test.each([
  ["npm test", "", 0, "passed"],
  ["npm test", "boom", 1, "failed"],
  ["npm test > log 2>&1", "", 0, "passed"],
  ["npm test", "Tests: 1 failed, 2 total", 0, "failed"],
  ["npm test", "Error: no stock\ncart.ts:3:9: error: as expected", 0, "passed"],
  ["npm test | tail", "✓ reports 2 failed payments\nFAILURE_MODE=off\n2 failed logins were blocked", 0, "unknown"],
  ["npm test | grep FAIL", "", 1, "unknown"],
  ["npm test || true", "", 0, "unknown"],
  ["npm test; git status", "", 0, "unknown"],
  ["npm test &", "", 0, "unknown"],
  ["npm test && git push", "10 passed\nrejected", 1, "passed"],
  ["npm test && git push", "rejected", 1, "unknown"],
  ["npm test && git log", "FAIL safely on a bad coupon", 0, "passed"],
  ["set -o pipefail; npm test | tail", "", 1, "failed"],
  ['npm test > log; echo "exit: $?"', "exit: 1", 0, "failed"],
  ['npm test | tail; echo "exit: $?"', "exit: 0", 0, "unknown"],
  ["npm run lint | tail; npm test | tail", "10 passed", 0, "unknown"],
  ["go test ./... | head -2", "ok  \tshop/a\t0.1s\nok  \tshop/b\t0.1s", 0, "unknown"],
  ["go test ./... | grep ok", "ok  \tshop/a\t0.1s", 0, "unknown"],
  ["cargo test | tail", "Finished `test` profile target(s) in 1s", 0, "unknown"],
  ["npm test | tail", "10 passed\nSegmentation fault", 0, "unknown"],
  ["mix test | tail", "0 tests, 0 failures", 0, "unknown"],
])("%s, printing %j with exit code %i, is %s", (command, text, exit, expected) => {
  expect(outcome(command, text, exit)).toBe(expected);
});

test.each([
  'git commit -m "Notes\n\nnpm test passes"',
  "cat > run.sh <<'EOF'\nnpm test\nEOF",
  'echo "a; npm test"',
  "npm install --save-dev jest",
  "pytest --version",
  "docker logs test-db",
  "command -v eslint",
  "make clean",
  "node /tmp/test-idea.js",
  "python -c 'import pytest'",
])("%j runs no check", (command) => {
  expect(["tests", "checks"]).not.toContain(purposeOf(command));
});

test("no noise around a failure turns it into a pass", async () => {
  const noise = fc.array(fc.constantFrom(...TOOLS.flatMap(([, , success]) => success ?? []), "", "done"), {
    maxLength: 5,
  });
  await fc.assert(
    fc.property(fc.constantFrom(...TOOLS), noise, ([command, failure], before) => {
      expect(outcome(`${command} | tail -99`, [...before, failure].join("\n"))).toBe("failed");
    }),
  );
});
