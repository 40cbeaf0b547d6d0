import { DatabaseSync } from "node:sqlite";
import { expect, onTestFinished, test } from "vitest";
import { Home } from "../support/home";

test("OpenCode's revert lowers the gauge until it is undone, and the spend stays", async () => {
  const home = new Home();
  const database = new DatabaseSync(home.write(".local/share/opencode/opencode.db", ""));
  onTestFinished(() => database.close());
  database.exec(`CREATE TABLE session_v2 (id, parent_id, directory, title, time_created, time_updated, revert);
    CREATE TABLE session_message (id, session_id, type, seq, time_created, time_updated, data)`);
  const now = Date.now();
  database.prepare("INSERT INTO session_v2 VALUES ('s', NULL, ?, 'Cart', 1, ?, NULL)").run(home.project, now);
  const add = (seq, type, data) =>
    database
      .prepare("INSERT INTO session_message VALUES (?, 's', ?, ?, ?, ?, ?)")
      .run(`m${seq}`, type, seq, now, now, JSON.stringify({ time: { created: now }, ...data }));
  add(1, "user", { text: "Fix the cart" });
  add(2, "assistant", { content: [], tokens: { input: 20_000, output: 100 } });
  add(3, "user", { text: "Rewrite it" });
  add(4, "assistant", { content: [], tokens: { input: 150_000, output: 100 } });
  const tokensAfter = async (revert) => {
    database.prepare("UPDATE session_v2 SET revert = ?").run(revert);
    return (await home.look()).context.tokens;
  };

  expect(await tokensAfter('{"messageID":"m3"}')).toBe(20_100);
  expect((await home.usage()).totals.input).toBe(170_000);
  expect(await tokensAfter(null)).toBe(150_100);

  database.exec("DELETE FROM session_message WHERE seq > 2");
  expect(await tokensAfter(null)).toBe(20_100);
  expect((await home.usage()).totals.input).toBe(170_000);
});
