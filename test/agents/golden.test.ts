import { test } from "vitest";
import { ClaudeLog } from "../support/claude";
import { CodexLog } from "../support/codex";
import { expectGoldenReports, goldenHome, STORY_START } from "../support/golden";
import { jsonLines, prose, source } from "../support/home";
import { SAMPLES } from "../support/samples";

const PLAN = ["Add tax", "Add shipping", "Add coupons", "Add refunds", "Add receipts", "Write the docs"]
  .map((title, index) => `### Task ${index + 1}: ${title}\n${index < 5 ? `Files: src/part${index}.ts\n` : ""}`)
  .join("\n");

test("claude-code", async () => {
  const home = goldenHome();
  const log = Object.assign(new ClaudeLog(home), { time: STORY_START });
  log.prompt("Fix the cart total").read("src/cart.ts", source(900)).read("src/cart.ts", source(900));
  log.edit("src/cart.ts").shell("npm test", prose(7000)).reply("The total is right now.", { context: 60_000 });
  log.compact().prompt("Plan the checkout. Alert every 2k tokens").create("plan.md", PLAN);
  log.delegate({ model: "haiku" }, "claude-opus-4-5").delegate({ description: "Explore the tests" });
  log.todos({ "Add tax": "in_progress", "Add shipping": "pending" }).edit("src/part0.ts");
  log.todos({ "Add tax": "completed", "Add shipping": "pending" }).reply(prose(300), { context: 95_000 });
  await expectGoldenReports("claude-code", home, log.save());
});

test("codex", async () => {
  const home = goldenHome();
  const log = new CodexLog(home, undefined, {}, STORY_START);
  const limit = (used_percent, window_minutes) => ({ used_percent, window_minutes, resets_in_seconds: 27 * 3600 });
  log.prompt("Fix the cart total");
  log.add("response_item", {
    type: "function_call",
    name: "exec_command",
    call_id: "c",
    arguments: '{"cmd":"cat cart.ts"}',
  });
  log.add("response_item", { type: "function_call_output", call_id: "c", output: source(100) });
  log.reply("It rounds too early.", 30_000, 20_000, 400).prompt("Then mend it");
  log.reply("Done.", 240_000, 29_000, 90, { primary: limit(75, 300), secondary: limit(93, 10_080) });
  await expectGoldenReports("codex", home, log.save());
});

test.each(Object.keys(SAMPLES))("%s", async (name) => {
  const home = goldenHome();
  const [path, records] = SAMPLES[name](home);
  await expectGoldenReports(name, home, home.write(path, jsonLines(records)));
});

test("selesai", async () => {
  const home = goldenHome();
  const [path, records] = SAMPLES.pi(home);
  await expectGoldenReports("selesai", home, home.write(path.replace(".pi", ".selesai"), jsonLines(records)));
});
