import { rmSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { afterEach, describe, expect, test, vi } from "vitest";
import { CopilotLog } from "../support/copilot";
import { Home, prose, usage } from "../support/home";

afterEach(() => vi.restoreAllMocks());

function loseSqlite() {
  const load = process.getBuiltinModule;
  vi.spyOn(process, "getBuiltinModule").mockImplementation((id) => (id === "node:sqlite" ? undefined : load(id)));
}

describe.each([
  ["a short log", 1, { outputTokens: 10 }],
  ["a log that is resumed", 20_000, { outputTokens: 10 }],
  ["a resumed log with no output counts", 20_000, {}],
])("%s", (_, length, logged) => {
  function start() {
    const log = new CopilotLog(new Home()).add("user.message", { content: prose(length) }).save();
    const path = join(log.home.path, ".copilot/session-store.db");
    function sql(statement) {
      const store = new DatabaseSync(path);
      store.exec(statement);
      store.close();
    }
    sql(
      "CREATE TABLE assistant_usage_events (id INTEGER PRIMARY KEY, session_id, model, input_tokens, output_tokens, created_at)",
    );
    function call(input) {
      const at = new Date(log.message(logged).time - 20).toISOString();
      sql(`INSERT INTO assistant_usage_events VALUES (NULL, '${log.id}', '${log.model}', ${input}, 10, '${at}')`);
    }
    const totals = async () => (await log.save().home.usage()).totals;
    const forget = () => rmSync(join(log.home.leeway, "cache"), { recursive: true });
    return { log, path, sql, call, totals, forget };
  }

  test.each([
    ["SQLite", loseSqlite],
    ["the store", ({ path }) => rmSync(path)],
    ["the store's rows", ({ sql }) => sql("DELETE FROM assistant_usage_events")],
  ])("counts each call once after the loss of %s", async (_, lose) => {
    const session = start();
    const { log, call, totals, forget } = session;
    call(1000);
    call(2000);
    expect(await totals()).toEqual(usage(3000, 0, 0, 20));
    call(4000);
    lose(session);
    forget();
    expect(await totals()).toMatchObject({ input: 3000, lowerBound: true });
    log.shutdown(3, 7000, 30);
    expect(await totals()).toEqual(usage(7000, 0, 0, 30));
    forget();
    expect(await totals()).toEqual(usage(7000, 0, 0, 30));
  });

  test("is completed once the store can be read", async () => {
    const { call, totals } = start();
    call(1000);
    loseSqlite();
    expect(await totals()).toMatchObject({ input: 0, lowerBound: true });
    vi.restoreAllMocks();
    expect(await totals()).toEqual(usage(1000, 0, 0, 10));
  });

  test("is completed once the store is unlocked", async () => {
    const { path, call, totals } = start();
    call(1000);
    const writer = new DatabaseSync(path);
    writer.exec("BEGIN EXCLUSIVE");
    expect(await totals()).toMatchObject({ input: 0, lowerBound: true });
    writer.close();
    expect(await totals()).toEqual(usage(1000, 0, 0, 10));
  });
});
