import { rmSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, onTestFinished, test } from "vitest";
import { agentNamed } from "../../src/agents";
import { ClaudeLog } from "../support/claude";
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
