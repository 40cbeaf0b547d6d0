import { expect, test } from "vitest";
import { updateLedger } from "../../src/engine/ledger/update";
import { ClaudeLog } from "../support/claude";
import { Home, jsonLines } from "../support/home";

const NOW = Date.parse("2027-03-26T12:00:00Z");
const [MINUTE, HOUR] = [60_000, 3_600_000];

function start(id = "a", home = new Home(), minutesAgo = 5) {
  home.stopClock(NOW);
  const log = Object.assign(new ClaudeLog(home, id), { time: NOW - minutesAgo * MINUTE, model: "claude-opus-5" });
  return { home, log: log.turn("Fix the cart") };
}

const refuse = (log, text, quotaLimits = undefined) =>
  log.prompt("Go on").add({
    type: "assistant",
    isApiErrorMessage: true,
    quotaLimits,
    message: { model: "<synthetic>", content: [{ type: "text", text }], usage: { input_tokens: 0 } },
  });

const statusLine = (home, log, percent, resetsAt = NOW + 2 * HOUR) =>
  home.run(["statusline"], {
    session_id: log.id,
    cwd: home.project,
    rate_limits: { five_hour: { used_percentage: percent, resets_at: resetsAt / 1000 } },
  }).stdout;

test.each([
  ["You've hit your session limit · resets 3pm (Europe/Paris)", "5 hours", "2027-03-26T14:00Z", "defer"],
  ["5-hour limit reached ∙ resets 4:30pm", "5 hours", "2027-03-26T16:30Z", "defer"],
  ["You’ve hit your limit · resets 12:15am (Pacific/Fiji)", "Limit", "2027-03-26T12:15Z", "defer"],
  ["You're out of extra usage · resets 7pm (Asia/Kolkata)", "Limit", "2027-03-26T13:30Z", "defer"],
  ["You've hit your limit · resets 9am (UTC)", "Limit", "2027-03-27T09:00Z", "warn"],
  ["Weekly limit reached · resets Mar 29, 7pm (Europe/Paris)", "Week", "2027-03-29T17:00Z", "warn"],
  ["You've hit your weekly limit · resets Mon 9am (UTC)", "Week", "2027-03-29T09:00Z", "warn"],
  ["You've hit your Opus limit · resets Mar 30 at 1am (UTC)", "Week", "2027-03-30T01:00Z", "warn"],
  ["You've hit your monthly spend limit · resets Apr 1 (UTC)", "Limit", "2027-04-01T00:00Z", "warn"],
  ["Claude usage limit reached. Your limit will reset at 9am (Etc/GMT+5).", "Limit", "2027-03-26T14:00Z", "defer"],
])("a refusal in words: %s", async (text, label, reset, verdict) => {
  const { home, log } = start();
  refuse(log, text).save();
  const limits = [{ label, percent: 100, resetsAt: Date.parse(reset) }];
  expect(await home.look()).toMatchObject({ verdict, budget: { limits } });
});

test.each(["API Error: 429, too many requests", "Context limit reached"])(
  "an error that names no reset is no limit: %s",
  async (text) => {
    const { home, log } = start();
    refuse(log, text).save();
    expect((await home.look()).budget.limits).toEqual([]);
  },
);

test("a refusal ends with a later response, in this session or in another", async () => {
  const quota = { status: "rejected", resetsAt: (NOW + HOUR) / 1000, rateLimitType: "five_hour" };
  const { home, log } = start("a", undefined, 60);
  const refused = refuse(log, "No", quota).save();
  expect((await home.look(refused)).verdict).toBe("defer");
  const other = start("b", home).log.save();
  await home.usage();
  for (const path of [refused, other]) expect((await home.look(path)).verdict).toBe("go");
});

test("one model's limit binds that model alone, and outlives other models' responses", async () => {
  const { home, log } = start();
  refuse(log, "No", { status: "rejected", resetsAt: (NOW + 30 * HOUR) / 1000, rateLimitType: "seven_day_opus" });
  Object.assign(log, { model: "claude-sonnet-5" }).turn("Go on").save();
  expect((await home.look()).verdict).toBe("go");
  const earlier = start("b", home, 90).log.save();
  await home.usage();
  expect((await home.look(earlier)).reasons[0]).toContain("for opus only");
});

test("an idle terminal's figure never replaces a busy one's, but a later one after a reset by the vendor does", () => {
  const { home, log: busy } = start("busy", undefined, 30);
  const [idle, later] = [start("idle", home, 90).log, start("later", home, 1).log];
  for (const log of [busy, idle, later]) log.save();
  statusLine(home, busy, 93);
  expect(statusLine(home, idle, 20)).toContain("93% of 5 h");
  expect(statusLine(home, idle, 99, NOW - HOUR)).toContain("93% of 5 h");
  statusLine(home, { id: "with no transcript" }, 20);
  expect(statusLine(home, busy, 93)).toContain("93% of 5 h");
  expect(statusLine(home, later, 2)).toContain("2% of 5 h");
  expect(statusLine(home, busy, 93)).toContain(" 2% of 5 h");
});

test("Codex's refusal in words is the limit that resets then, and a named model's binds only it", async () => {
  const home = new Home();
  home.stopClock(NOW);
  const record = (type, payload) => ({ timestamp: new Date(NOW - MINUTE).toISOString(), type, payload });
  const refusal = (message) =>
    record("event_msg", { type: "task_complete", error: { message, codex_error_info: "usage_limit_exceeded" } });
  const primary = { used_percent: 98, window_minutes: 10_080, resets_at: Date.parse("2027-03-30T01:01:30Z") / 1000 };
  const path = home.write(
    "rollout.jsonl",
    jsonLines([
      record("session_meta", { id: "a", cwd: home.project }),
      record("turn_context", { model: "gpt-5.5" }),
      record("event_msg", { type: "token_count", rate_limits: { primary } }),
      refusal("You've hit your usage limit for GPT-5.3-Spark. Switch to another model now, or try again at 1:00 PM."),
      refusal("You've hit your usage limit. Try again at Mar 30th, 2027 1:01 AM."),
    ]),
  );
  expect((await home.look(path)).budget.limits).toMatchObject([{ label: "Week", percent: 100 }]);
});

test("another maker's model neither ends a refusal nor is bound by it", async () => {
  const { home, log } = start("a", undefined, 60);
  const refused = refuse(log, "You've hit your session limit · resets 1pm").save();
  const local = Object.assign(new ClaudeLog(home, "b"), { time: NOW - MINUTE, model: "qwen3-coder:30b" });
  const other = local.turn("Fix the cart").save();
  await home.usage();
  expect([(await home.look(refused)).verdict, (await home.look(other)).verdict]).toEqual(["defer", "go"]);
});

test("a refusal that names no reset holds until the agent answers", async () => {
  const { home, log } = start();
  refuse(log, "You've hit your monthly spend limit · raise it in your settings").save();
  expect(await home.look()).toMatchObject({ verdict: "defer", budget: { daily: { label: "Limit" } } });
  log.turn("Go on").save();
  expect((await home.look()).verdict).toBe("go");
});

test("each account has its own limits", () => {
  const { home, log } = start("a", undefined, 30);
  log.save();
  statusLine(home, log, 95);
  home.env.CLAUDE_CONFIG_DIR = `${home.path}/work`;
  const other = Object.assign(start("b", home, 1).log, {
    path: log.path.replace(".claude", "work").replace(/a(?=\.jsonl)/, "b"),
  });
  other.save();
  expect(statusLine(home, other, 4)).toContain(" 4% of 5 h");
  delete home.env.CLAUDE_CONFIG_DIR;
  expect(statusLine(home, log, 95)).toContain("95% of 5 h");
});

test("check learns of a refusal in another project, and of the answer that ends it", async () => {
  const home = new Home();
  const ago = (log, minutes) => Object.assign(log, { time: Date.now() - minutes * MINUTE });
  ago(new ClaudeLog(home), 60).turn("Fix the cart").save();
  const quota = { status: "rejected", resetsAt: Math.round((Date.now() + HOUR) / 1000), rateLimitType: "five_hour" };
  refuse(ago(new ClaudeLog(home, "blog", "/blog"), 2), "No", quota).save();
  await expect.poll(() => home.json(["check"]).verdict, { timeout: 20_000 }).toBe("defer");
  ago(new ClaudeLog(home, "docs", "/docs"), 1)
    .turn("Write the docs")
    .save();
  home.json(["usage"]);
  expect(home.json(["check"]).verdict).toBe("go");
});

test("a refusal binds its own sign-in, and only an answer there ends it", async () => {
  const { home, log } = start("refused", undefined, 60);
  home.settings({ extraFolders: ["~/work"] });
  const atWork = (each) => Object.assign(each, { path: each.path.replace(".claude", "work") });
  refuse(atWork(log), "You've hit your session limit · resets 1pm").save();
  const paths = [atWork(start("idle", home, 90).log), start("own-idle", home, 90).log].map((each) => each.save());
  const verdicts = async () => {
    await home.usage();
    return Promise.all(paths.map(async (path) => (await home.look(path)).verdict));
  };
  expect(await verdicts()).toEqual(["defer", "go"]);
  start("own-busy", home).log.save();
  expect(await verdicts()).toEqual(["defer", "go"]);
  atWork(start("busy", home).log).save();
  expect(await verdicts()).toEqual(["go", "go"]);
  // The use of both would overstate what led to the refusal.
  expect((await updateLedger(home.open().machine, NOW)).limitReadings).toEqual([]);
});

test("each sign-in of Codex has its own figures", async () => {
  const home = new Home();
  home.stopClock(NOW);
  home.settings({ extraFolders: ["~/work"] });
  const record = (type, payload) => ({ timestamp: new Date(NOW - MINUTE).toISOString(), type, payload });
  const session = (folder, id, used_percent) => {
    const primary = used_percent && { used_percent, window_minutes: 300, resets_at: (NOW + HOUR) / 1000 };
    const records = [
      record("session_meta", { id, cwd: home.project }),
      record("event_msg", { type: "token_count", rate_limits: { primary } }),
    ];
    return home.write(`${folder}/sessions/2027/03/26/rollout-2027-03-26T11-00-00-${id}.jsonl`, jsonLines(records));
  };
  session(".codex", "a", 12);
  session("work", "b", 95);
  const fresh = [session(".codex", "c"), session("work", "d")];
  await home.usage();
  const limits = await Promise.all(fresh.map(async (path) => (await home.look(path)).budget.limits));
  expect(limits).toMatchObject([[{ percent: 12 }], [{ percent: 95 }]]);
});

test("signing in again ends what was known of the limits, until the agent reports them anew", async () => {
  const { home, log } = start("a", undefined, 60);
  const other = start("b", home, 90).log;
  other.save();
  statusLine(home, other, 93);
  const path = refuse(log, "Weekly limit reached · resets Mar 29, 7pm (UTC)").save();
  expect((await home.look(path)).budget.limits).toHaveLength(2);
  log.prompt("<local-command-stdout>Login successful</local-command-stdout>").save();
  expect(await home.look(path)).toMatchObject({ verdict: "go", budget: { limits: [] } });
  log.turn("Go on").save();
  expect(statusLine(home, log, 4)).toContain(" 4% of 5 h");
});

test("a sign-in holds for every session of its folder, on every surface", async () => {
  const { home, log } = start("a", undefined, 4);
  refuse(log, "Weekly limit reached · resets Mar 29, 7pm (UTC)").save();
  statusLine(home, log, 97);
  await home.usage();
  const content = "<local-command-stdout>Login successful</local-command-stdout>";
  log.add({ type: "system", subtype: "local_command", content }).save();
  await home.usage();
  const unanswered = Object.assign(new ClaudeLog(home, "b"), { time: NOW - MINUTE })
    .prompt("Fix the cart")
    .save();
  const limitsAt = async (path) => (await home.look(path)).budget.limits;
  expect(await limitsAt(unanswered)).toEqual([]);
  const path = log.turn("Go on").save();
  expect(statusLine(home, log, 92)).toContain("92% of 5 h");
  expect(await limitsAt(path)).toMatchObject([{ percent: 92 }]);
});

test("an old refusal says when it came, since the user may have changed their sign-in or plan", async () => {
  const { home, log } = start("a", undefined, 60);
  refuse(log, "You've hit your session limit · resets 1pm (UTC)").save();
  expect((await home.look()).reasons[0]).toContain("(Claude Code subscription, as of 60 min ago)");
});
