import { rmSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { describe, expect, onTestFinished, test } from "vitest";
import { agentNamed } from "../../src/agents";
import { ClaudeLog } from "../support/claude";
import { CodexLog } from "../support/codex";
import { Home, jsonLines } from "../support/home";

const TIME = Date.now() - 3_600_000;
const TASK = ".cline/data/tasks/1/ui_messages.json";

const request = (number, tokensOut, say = "api_req_started") => ({
  ts: TIME + number,
  say,
  text: JSON.stringify({ tokensIn: 10, tokensOut }),
});

const forgetCaches = (home) => rmSync(join(home.leeway, "cache"), { recursive: true, force: true });

/** The running total must always equal a fresh count of the ledger. */
async function output(home) {
  const { totals } = await home.usage();
  forgetCaches(home);
  expect((await home.usage()).totals).toEqual(totals);
  return totals.output;
}

/** Stands for installing another release, whose reader passes each event through `distort`. */
function install(home, name, step, distort = (event) => [event]) {
  const agent = agentNamed(name);
  agent.shipped ??= { formats: agent.formats, readerRevision: agent.readerRevision };
  const { formats, readerRevision = 1 } = agent.shipped;
  const distorted = (format) => ({
    ...format,
    read(...args) {
      const reading = args.pop();
      const emit = (event) => (event.kind === "response" ? distort(event) : [event]).forEach(reading.emit);
      format.read(...args, { ...reading, emit });
    },
  });
  agent.formats = Object.fromEntries(Object.entries(formats).map(([key, format]) => [key, distorted(format)]));
  agent.readerRevision = readerRevision + step;
  onTestFinished(() => void Object.assign(agent, agent.shipped));
  forgetCaches(home);
}

/** Adds a segment as release 0.1.0 would. */
function writeVersion1(home, agent, session, outputs, model = "m") {
  const rows = Object.entries(outputs).map(([key, [time, tokens]]) => [key, time, 10, 0, 0, tokens, 0, 2, 0, null]);
  const header = { format: "leeway-ledger", version: 1, groups: 1 };
  home.write(`leeway/ledger/${session}.jsonl`, jsonLines([header, { agent, session, project: "/p", model, rows }]));
}

const inflated = (event) => [{ ...event, model: "wrong", usage: { ...event.usage, output: 900 } }];
const doubled = (event) => [event, { ...event, key: `${event.key}-twin` }];

describe("a newer reader", () => {
  test.each([
    ["inflated", inflated, 1800],
    ["doubled", doubled, 320],
    ["missed", () => [], 0],
  ])("corrects what an older one %s, though the log has grown since", async (_, fault, wrong) => {
    const home = new Home();
    const log = new ClaudeLog(home);
    log.turn("Fix").turn("More").save();
    install(home, "claude-code", 0, fault);
    expect(await output(home)).toBe(wrong);
    log.turn("More").save();
    install(home, "claude-code", 1);
    expect(await output(home)).toBe(240);
    expect((await home.usage("model")).rows.map(({ key }) => key)).toEqual([log.model]);
    install(home, "claude-code", 0, fault);
    await home.usage();
    install(home, "claude-code", 1);
    expect(await output(home)).toBe(240);
  });

  test("corrects a transcript that has moved, and keeps one that has gone", async () => {
    const home = new Home();
    const [moved, gone] = ["moved", "gone"].map((id) => new ClaudeLog(home, id).turn("Fix").save());
    install(home, "claude-code", 0, inflated);
    await home.usage();
    home.write(".claude/projects/elsewhere/moved.jsonl", home.read(moved));
    for (const path of [moved, gone]) rmSync(path);
    install(home, "claude-code", 1);
    expect(await output(home)).toBe(80 + 900);
  });

  test.each([true, false])("keeps spend that the agent dropped, whether or not that was seen (%s)", async (isSeen) => {
    const home = new Home();
    home.write(TASK, [request(1, 100), request(2, 20), request(3, 3)]);
    await home.usage();
    home.write(TASK, [request(1, 100), request(3, 3), request(4, 4000)]);
    if (isSeen) await home.usage();
    install(home, "cline", 1);
    expect(await output(home)).toBe(4123);
  });

  test("keeps spend that a log has lost, though the log is no shorter", async () => {
    const home = new Home();
    const log = new ClaudeLog(home);
    for (const [id, output] of Object.entries({ a: 100, b: 5000, c: 20, d: 3 })) log.reply("Done.", { id, output });
    const [a, b, c, d] = log.records;
    home.write(log.path, jsonLines([a, b]));
    await home.usage();
    home.write(log.path, jsonLines([a, c, d]));
    install(home, "claude-code", 1);
    expect(await output(home)).toBe(5123);
  });

  test.each([true, false])(
    "keeps a final count that was cut off, whether or not that was seen (%s)",
    async (isSeen) => {
      const home = new Home();
      const log = new ClaudeLog(home)
        .reply("A", { id: "a", output: 1, stop: null })
        .reply("B", { id: "a", output: 500 });
      const [placeholder] = log.records;
      log.save();
      await home.usage();
      home.write(log.path, jsonLines([placeholder]));
      if (isSeen) await home.usage();
      for (const step of [1, 2]) {
        install(home, "claude-code", step);
        expect(await output(home)).toBe(500);
      }
    },
  );

  test("lowers a count that an older one took for final", async () => {
    const home = new Home();
    new ClaudeLog(home).reply("A", { output: 1, stop: null }).save();
    install(home, "claude-code", 0, (event) => inflated({ ...event, rank: 2 }));
    expect(await output(home)).toBe(900);
    install(home, "claude-code", 1);
    expect(await output(home)).toBe(1);
  });

  test("corrects a document that last changed with no new response", async () => {
    const home = new Home();
    install(home, "cline", 0, doubled);
    for (const rest of [[], [{ ts: TIME + 5, say: "text" }]]) {
      home.write(TASK, [request(1, 100), ...rest]);
      await home.usage();
    }
    install(home, "cline", 1);
    expect(await output(home)).toBe(100);
  });
});

test("a log that is cut short keeps what was paid for, and a rewritten one is corrected", async () => {
  const home = new Home();
  const log = new ClaudeLog(home).reply("A", { id: "a", output: 1, stop: null }).reply("B", { id: "a", output: 500 });
  const [placeholder, final, last] = [...log.reply("C", { output: 30 }).records];
  log.save();
  expect(await output(home)).toBe(530);
  home.write(log.path, jsonLines([placeholder]));
  expect(await output(home)).toBe(530);
  final.message.usage.output_tokens = 200;
  home.write(log.path, jsonLines([placeholder, final, last]));
  expect(await output(home)).toBe(230);
});

test("requests that Cline replaces with their sum count once, however many were seen", async () => {
  const home = new Home();
  home.write(TASK, [request(1, 100), request(2, 20), request(3, 3)]);
  await home.usage();
  home.write(TASK, [request(1, 100), request(9, 20 + 3 + 4000, "deleted_api_reqs")]);
  expect(await output(home)).toBe(4123);
});

describe("Cline's sum replaces the requests of its session", () => {
  const restored = [request(1, 100), request(9, 20 + 3 + 4000, "deleted_api_reqs")];

  test("when the task's folder has moved", async () => {
    const home = new Home();
    const path = home.write(TASK, [request(1, 100), request(2, 20), request(3, 3)]);
    home.write(".cline/data/tasks/2/ui_messages.json", [request(2, 50_000)]);
    await home.usage();
    rmSync(path);
    home.write(".config/Code/User/globalStorage/saoudrizwan.claude-dev/tasks/1/ui_messages.json", restored);
    expect(await output(home)).toBe(54_123);
  });

  test.each([true, false])("that only version 1 holds, written before the sum or after (%s)", async (isAfter) => {
    const home = new Home();
    const path = home.write(TASK, restored);
    if (isAfter) await home.usage().then(() => rmSync(path));
    writeVersion1(home, "cline", "1", { "1:2": [TIME + 2, 20], "1:3": [TIME + 3, 3], "1:10": [TIME + 10, 50_000] });
    expect(await output(home)).toBe(54_123);
  });
});

describe("a key that a response replaces", () => {
  const retiring = (event) => [event.key === "new" ? { ...event, replaces: ["old"] } : event];

  test.each([
    [["old", "new"], false],
    [["old", "new"], true],
    [["new", "old"], false],
    [["new", "old"], true],
  ])("does not count when the log has %s (appended: %s)", async (ids, isAppended) => {
    const home = new Home();
    install(home, "claude-code", 0, retiring);
    // Only a long log is resumed.
    const log = new ClaudeLog(home).prompt("x".repeat(70_000));
    for (const id of ids) {
      log.reply("Done.", { id, output: id === "old" ? 900 : 80 }).save();
      if (isAppended) await home.usage();
    }
    expect(await output(home)).toBe(80);
  });

  test("is put aside in its own session only, also when version 1 writes it later", async () => {
    const home = new Home();
    install(home, "claude-code", 0, retiring);
    new ClaudeLog(home, "kept").reply("Done.", { id: "new", output: 80 }).save();
    await home.usage();
    writeVersion1(home, "claude-code", "kept", { old: [TIME, 900] });
    expect(await output(home)).toBe(80);
    writeVersion1(home, "claude-code", "gone", { old: [TIME, 7] });
    expect(await output(home)).toBe(87);
  });

  test("uncovers the row of another session that version 1 held under it", async () => {
    const home = new Home();
    writeVersion1(home, "claude-code", "gone", { old: [TIME, 7] });
    await home.usage();
    writeVersion1(home, "claude-code", "kept", { old: [TIME, 900] });
    expect(await output(home)).toBe(900);
    new ClaudeLog(home, "kept").reply("Done.", { id: "new", output: 80 }).save();
    install(home, "claude-code", 0, retiring);
    expect(await output(home)).toBe(87);
  });

  test("is removed from a document that has changed since an older reader gave it", async () => {
    const home = new Home();
    install(home, "cline", 0, doubled);
    home.write(TASK, [request(1, 100)]);
    await home.usage();
    home.write(TASK, [request(1, 100), request(2, 20)]);
    install(home, "cline", 1, (event) => [{ ...event, replaces: [`${event.key}-twin`] }]);
    expect(await output(home)).toBe(120);
  });
});

test.each(["in place", "before an update", "and moved"])("a log cut %s keeps its responses' model", async (how) => {
  const home = new Home();
  const log = new CodexLog(home).prompt("Fix").reply("Done.", 1000, 400, 50);
  const cut = jsonLines(log.records.filter(({ type }) => type !== "turn_context"));
  const path = log.save();
  const { rows } = await home.usage("model");
  rmSync(path);
  home.write(how === "and moved" ? ".codex/archived_sessions/rollout-a.jsonl" : path, cut);
  if (how !== "in place") install(home, "codex", 1);
  await output(home);
  expect((await home.usage("model")).rows).toEqual(rows);
});

test("whatever a document goes through, each response counts as it was last shown", async () => {
  const version = fc.dictionary(fc.constantFrom("1", "2", "3", "4"), fc.integer({ min: 1, max: 5 }), { minKeys: 1 });
  const step = fc.record({ outputs: version, losesCaches: fc.boolean(), isUpgraded: fc.boolean() });
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 1, maxLength: 6 }), async (steps) => {
      const home = new Home();
      const lastShown = {};
      for (const [index, { outputs, losesCaches, isUpgraded }] of steps.entries()) {
        const requests = Object.entries(outputs).map(([number, tokens]) => request(Number(number), tokens));
        home.write(TASK, JSON.stringify(requests) + " ".repeat(200 * index));
        Object.assign(lastShown, outputs);
        if (isUpgraded || !index) install(home, "cline", index);
        if (losesCaches) forgetCaches(home);
        expect((await home.usage()).totals.output).toBe(Object.values(lastShown).reduce((a, b) => a + b));
      }
      await output(home);
    }),
    { numRuns: 30 },
  );
});
