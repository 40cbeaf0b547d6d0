import { describe, expect, test } from "vitest";
import { ClaudeLog } from "../support/claude";
import { CodexLog } from "../support/codex";
import { Home, jsonLines } from "../support/home";

const contextIn = async (home, path) => (await home.look(path)).context;

describe("Codex's rollback", () => {
  const threeTurns = (home) =>
    new CodexLog(home)
      .prompt("Fix the cart")
      .reply("Done.", 30_000, 0, 100)
      .prompt("Add coupons")
      .reply("Half done.", 60_000, 0, 100)
      .reply("Done.", 90_000, 0, 100)
      .prompt("Rewrite it")
      .reply("Done.", 230_000, 0, 100);
  const rollBack = (log, num_turns) => log.add("event_msg", { type: "thread_rolled_back", num_turns });

  test.each([
    [[1], 90_100],
    [[2], 30_100],
    [[1, 1], 30_100],
  ])("of %j turns lowers the gauge and leaves the spend", async (counts, tokens) => {
    const home = new Home();
    const path = counts.reduce(rollBack, threeTurns(home)).counters().save();
    expect((await contextIn(home, path)).tokens).toBe(tokens);
    expect((await home.usage()).totals.input).toBe(410_000);
  });

  test("takes Codex's own estimate, where one follows", async () => {
    const home = new Home();
    const log = Object.assign(rollBack(threeTurns(home), 1), { last: { input_tokens: 0, total_tokens: 85_000 } });
    expect(await contextIn(home, log.counters().save())).toMatchObject({ tokens: 85_000, basis: "estimated" });
  });
});

describe("Claude Code's rewind", () => {
  class ChainedLog extends ClaudeLog {
    leaf = null;

    add(record, afterMs = 10) {
      super.add({ parentUuid: this.leaf, ...record }, afterMs);
      this.leaf = this.records.at(-1).uuid ?? this.leaf;
      return this;
    }
  }

  function twoTurns() {
    const log = new ChainedLog(new Home())
      .turn("Fix the cart", 30_000)
      .add({ type: "system", subtype: "turn_duration" });
    const between = log.leaf;
    log.prompt("Rewrite it");
    for (let file = 0; file < 150; file++) log.edit(`${file}.ts`);
    return { log: log.reply("Done.", { context: 180_000 }), between };
  }
  const marker = (leafUuid) => ({
    type: "last-prompt",
    leafUuid,
    rewound: true,
    uuid: undefined,
    timestamp: undefined,
  });

  test.each([
    ["its marker", (log, leaf) => log.add(marker(leaf))],
    ["the next prompt's parent", (log, leaf) => Object.assign(log, { leaf }).prompt("Only round it")],
    [
      "an attachment's parent",
      (log, leaf) => Object.assign(log, { leaf }).add({ type: "attachment" }).prompt("Round it"),
    ],
  ])("is seen in %s, however long the undone turn", async (_, rewind) => {
    const { log, between } = twoTurns();
    expect(await contextIn(log.home, rewind(log, between).save())).toMatchObject({ tokens: 30_000, basis: "reported" });
    expect((await log.home.usage()).totals.output).toBe(152 * 80);
  });

  test("to the start leaves an estimate", async () => {
    const { log } = twoTurns();
    expect(await contextIn(log.home, log.add(marker(null)).save())).toMatchObject({
      tokens: 30_000,
      basis: "estimated",
    });
  });

  test("is not seen in a result that names an earlier parent", async () => {
    const { log, between } = twoTurns();
    log.result("Late.", { parentUuid: between }).prompt("Now test it");
    expect((await contextIn(log.home, log.save())).tokens).toBe(180_000);
  });
});

const timestamp = new Date().toISOString();

test("pi's gauge follows the branch that it is on", async () => {
  const home = new Home();
  const entry = (id, parentId, message) => ({ type: "message", id, parentId, timestamp, message });
  const prompt = (id, parent) => entry(id, parent, { role: "user", content: `Fix cart ${id}` });
  const taskIn = async (transcript) => (await home.api().handoff({ transcript })).facts.goal;
  const answer = (id, parent, input) => entry(id, parent, { role: "assistant", model: "m", usage: { input } });
  const add = (...entries) => home.append(".pi/agent/sessions/--shop--/now_s.jsonl", jsonLines(entries));
  add({ type: "session", version: 3, id: "s", timestamp, cwd: home.project });
  add(prompt("a", null), answer("b", "a", 20_000), prompt("c", "b"), answer("d", "c", 150_000));

  const summary = { type: "branch_summary", id: "e", parentId: "b", timestamp, summary: "A rewrite failed." };
  expect((await contextIn(home, add(summary))).tokens).toBe(20_000);
  expect(await taskIn(add())).toBe("Fix cart a");
  expect((await contextIn(home, add(prompt("f", "d")))).tokens).toBe(150_000);
  expect((await home.api().handoff({ transcript: add() })).checkpoint.text).toContain("Fix cart c");
  expect((await home.usage()).totals.input).toBe(170_000);
});

test.each(["c", "d"])("Gemini's rewind drops message %s and all after it", async (id) => {
  const home = new Home();
  const prompt = (id) => ({ id, timestamp, type: "user", content: `Fix cart ${id}` });
  const answer = (id, input) => ({ id, timestamp, type: "gemini", content: "Done.", model: "m", tokens: { input } });
  const big = answer("d", 500_000);
  const records = [prompt("a"), answer("b", 20_000), prompt("c"), big, big, { $rewindTo: id }];
  const header = { sessionId: "s", projectHash: "p", startTime: timestamp, kind: "main" };
  const path = home.write(".gemini/tmp/shop/chats/session-now-s.jsonl", jsonLines([header, ...records]));
  expect((await contextIn(home, path)).tokens).toBe(20_000);
  expect((await home.api().handoff({ transcript: path })).facts.goal).toBe(id === "c" ? "Fix cart a" : "Fix cart c");
  expect((await home.usage()).totals.input).toBe(520_000);
});
