import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, describe, expect, test } from "vitest";
import { ClaudeLog } from "../support/claude";
import { Home } from "../support/home";
import { startEngine } from "../support/live";

function session() {
  const home = new Home();
  const log = new ClaudeLog(home)
    .prompt("Add coupons to the cart")
    .call("ExitPlanMode", { plan: "1. Model in src/coupon.ts\n2. Form in src/form.ts" })
    .result("Approved.")
    .reply("Done.", { context: 140_000 });
  return { home, payload: { session_id: log.id, transcript_path: log.save(), cwd: home.project } };
}

/** `kinds` shows that the commands made all that the test is about. */
function expectPrivate(folder, kinds) {
  const names = readdirSync(folder, { recursive: true });
  expect(names).toEqual(expect.arrayContaining(kinds.map((kind) => expect.stringMatching(kind))));
  expect([".", ...names].filter((name) => statSync(join(folder, name)).mode & 0o077)).toEqual([]);
}

describe.skipIf(process.platform === "win32")("under a umask that hides nothing, others have no access to", () => {
  beforeEach(() => {
    const before = process.umask(0);
    return () => process.umask(before);
  });

  test("what a hook and the status line store", () => {
    const { home, payload } = session();
    const rate_limits = { five_hour: { used_percentage: 41, resets_at: Date.now() / 1000 + 3600 } };
    home.run(["hook"], {
      ...payload,
      hook_event_name: "PostToolUse",
      context_window: { context_window_size: 200_000 },
    });
    home.run(["statusline"], { ...payload, rate_limits });
    expectPrivate(home.leeway, [
      /^observed\/claude-code\/.+\.jsonl$/,
      /^observed\/plan-limits\.json$/,
      /^notified\/./,
      /^cache\/.+\.json$/,
      /^cache\/.+\.code$/,
    ]);
  });

  test("the ledger and its caches", () => {
    const { home } = session();
    home.json(["usage"]);
    expectPrivate(home.leeway, [/^ledger\/v2\/.+\.jsonl$/, /^cache\/.+\/./]);
  });

  test("the launcher, the notes on a connection, and an agent's settings that did not exist", () => {
    const home = new Home();
    home.run(["connect", "claude-code", "--yes"]);
    expectPrivate(home.leeway, [/^bin\/leeway$/, /^bin\/.+\.cjs$/, /^connections\/./]);
    expectPrivate(join(home.path, ".claude"), [/^settings\.json$/]);
  });

  test("the settings that the editor mirrors, and an export", async () => {
    const home = new Home();
    const { service } = await startEngine(home);
    await service.configure({ machine: { env: home.env }, roots: [home.project], mirrored: { waveSize: 3 } });
    await service.saveExport(join(home.path, "exports/usage.csv"), "day,tokens\n");
    await service.shutDown();
    expectPrivate(home.leeway, [/^settings\.json$/]);
    expectPrivate(join(home.path, "exports"), [/^usage\.csv$/]);
  });

  test("a handoff", () => {
    const { home } = session();
    home.json(["handoff", "--write"]);
    expectPrivate(join(home.project, ".leeway"), [/^handoff-/, /^plan-/, /^MEMORY\.md$/, /^\.gitignore$/]);
  });
});
