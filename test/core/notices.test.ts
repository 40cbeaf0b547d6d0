// When the user or the agent is interrupted. A notice is shown once for each key.
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { NoticeBoard } from "../../src/api/editor/notice-board";
import { answerHook } from "../../src/api/hook";
import { runCheck } from "../../src/core/verdict/check";
import { alertNotice, limitNotices, sessionNotices } from "../../src/core/verdict/notices";
import { Project } from "../../src/engine/sessions/project";
import { noticeView } from "../../src/present/notices";
import { ClaudeLog } from "../support/claude";
import { CodexLog } from "../support/codex";
import { Home, prose } from "../support/home";

const HOUR = 3_600_000;
const MONDAY = Date.UTC(2027, 0, 4, 9);

/** What a window that was opened at `openedAt` has to say once the log is saved. */
async function noticeOn(log, openedAt = 0) {
  log.save();
  log.home.now = log.time + 60_000;
  const project = log.home.open();
  const { settings } = project.machine;
  await log.home.usage();
  const session = (await log.home.latest("exact", project)).session();
  const check = runCheck({ session }, project.sharedFacts());
  const notice = sessionNotices(session, check, settings)[0] ?? alertNotice(session, settings, openedAt);
  return notice && noticeView(notice, check, session);
}

/** Equal keys get equal numbers: 0, 0, 1 is one notice, silence, and another notice. */
const numbered = (notices) => notices.map(({ key }) => [...new Set(notices.map((each) => each.key))].indexOf(key));

describe("a budget is announced once a period, whichever session is running", () => {
  test.each([
    ["budget.daily", "error", [0, 0, 1, 2]],
    ["budget.weekly", "warning", [0, 0, 0, 1]],
  ])("%s", async (setting, severity, expected) => {
    const home = new Home();
    home.settings({ [setting]: 100 });
    const notices = [];
    for (const hours of [0, 3, 24, 7 * 24]) {
      const log = Object.assign(new ClaudeLog(home, `after-${hours}`), { time: MONDAY + hours * HOUR });
      notices.push(await noticeOn(log.turn("Fix the cart")));
    }
    expect(numbered(notices)).toEqual(expected);
    expect(notices[0]).toMatchObject({ severity, setting: "notify.budget" });
  });

  test("for each project's own tracker", async () => {
    const home = new Home();
    const keys = ["shop", "blog"].map((name) => {
      home.write(`${name}/State/token_tracker.json`, { current_day: 195_000 });
      const project = new Project(home.open().machine, [join(home.path, name)]);
      return limitNotices(runCheck({}, project.sharedFacts()), project.machine.settings)[0].key;
    });
    expect(keys[0]).not.toBe(keys[1]);
  });

  test("and five rolling hours each time that they fill, not each day", async () => {
    const home = new Home();
    home.settings({ "budget.fiveHours": 100 });
    const claimed = [];
    for (const [hours, spends] of [
      [0, true],
      [6, false],
      [14.9, true],
      [15.1, false],
    ]) {
      if (spends)
        Object.assign(new ClaudeLog(home, `at-${hours}`), { time: MONDAY + hours * HOUR })
          .turn("Go")
          .save();
      home.now = MONDAY + hours * HOUR + 60_000;
      await home.usage();
      const project = home.open();
      const notices = new NoticeBoard(project).update(runCheck({}, project.sharedFacts()), []);
      claimed.push(notices.some(({ key }) => project.machine.store.claim(key) === "won"));
    }
    expect(claimed).toEqual([true, false, true, false]);
  });

  test("and again once a limit that was raised is reached", async () => {
    const log = Object.assign(new ClaudeLog(new Home()), { time: MONDAY });
    const notices = [];
    for (const limit of [100, 300]) {
      log.home.settings({ "budget.daily": limit });
      notices.push(await noticeOn(log.turn("More")));
    }
    expect(numbered(notices)).toEqual([0, 1]);
  });

  test("a subscription's period lasts until its reset, which may be reported a few seconds apart", async () => {
    const log = new CodexLog(new Home(), undefined, {}, MONDAY);
    const notices = [];
    for (const resetsAt of [MONDAY + HOUR, MONDAY + HOUR + 3000, MONDAY + 6 * HOUR]) {
      const primary = { used_percent: 95, window_minutes: 300, resets_at: resetsAt / 1000 };
      notices.push(await noticeOn(log.prompt("More").reply("Done.", 20_000, 0, 50, { primary })));
    }
    expect(numbered(notices)).toEqual([0, 0, 1]);
  });
});

describe("caution speaks as large work begins", () => {
  const plan = (log, tasks) => {
    const lines = Array.from({ length: tasks }, (_, task) => `${task + 1}. Write src/part${task}.ts`);
    return log.call("ExitPlanMode", { plan: lines.join("\n") }).result("Approved.");
  };
  const repeated = (move) => (log, times) => {
    for (let time = 0; time < times; time++) move(log, time);
    return log;
  };
  const started = () => new ClaudeLog(new Home()).prompt("Fix the cart");
  const settingFor = async (log) => (await noticeOn(log.reply("Done.", { context: 90_000 })))?.setting;

  test.each([
    [3, "tasks in a new plan", plan],
    [3, "large results", repeated((log, time) => log.shell(`make part${time}`, prose(12_000)))],
    [14, "prompts after the first", repeated((log) => log.reply("Done.").prompt("Now the next part"))],
  ])("at %i %s, and not at one fewer", async (count, _, work) => {
    expect(await settingFor(work(started(), count - 1))).toBeUndefined();
    expect(await settingFor(work(started(), count))).toBe("notify.caution");
  });

  test("but not for a plan that is under way, nor for the agent's own todo items", async () => {
    expect(await settingFor(plan(started(), 4).edit("src/part0.ts").edit("src/part0.ts"))).toBeUndefined();
    expect(await settingFor(started().todos({ A: "pending", B: "pending", C: "pending" }))).toBeUndefined();
  });
});

describe("an alert", () => {
  const session = (prompt) => new ClaudeLog(new Home()).turn(prompt).turn("Now the tax");

  test("that nobody asked for notifies only with the setting", async () => {
    const log = session(prose(12_000));
    expect(await noticeOn(log)).toBeUndefined();
    log.home.settings({ "notify.alerts": true });
    expect(await noticeOn(log)).toMatchObject({
      text: expect.stringContaining("about 10,000 tokens processed by step 1"),
      setting: "notify.alerts",
    });
  });

  test("that a prompt asked for notifies, but not in a window that was opened later", async () => {
    const log = session(`Alert every 5k tokens. ${prose(5500)}`);
    expect((await noticeOn(log)).text).toContain("about 5,000 tokens");
    expect(await noticeOn(log, log.time + 1000)).toBeUndefined();
  });
});

describe("the agent is told", () => {
  async function told(log, rest = {}) {
    const payload = { session_id: log.id, transcript_path: log.save(), cwd: log.cwd, hook_event_name: "PostToolUse" };
    const { output } = await answerHook(log.home.open(), JSON.stringify({ ...payload, ...rest }));
    return /Leeway: ([A-Z, ]+)/.exec(output)?.[1];
  }

  test.each([
    ["once of each worse verdict", [30, 90, 95, 140], [undefined, "GO ON, WITH CARE", undefined, "START AFRESH"]],
    ["nothing when a verdict eases and comes back", [140, 100, 140], ["FINISH UP HERE", undefined, undefined]],
    ["again after an all-clear", [90, 30, 90], ["GO ON, WITH CARE", undefined, "GO ON, WITH CARE"]],
  ])("%s", async (_, thousands, expected) => {
    const log = new ClaudeLog(new Home());
    const said = [];
    for (const context of thousands) said.push(await told(log.turn("More", context * 1000)));
    expect(said).toEqual(expected);
  });

  test("again after a compaction", async () => {
    const log = new ClaudeLog(new Home());
    await told(log.turn("Fix the cart", 140_000));
    expect(await told(log.compact().turn("More", 90_000))).toBe("GO ON, WITH CARE");
  });

  test.each([
    [2, undefined],
    [3, "GO ON"],
  ])("of the room before a plan of %i tasks: %s", async (tasks, expected) => {
    const log = new ClaudeLog(new Home()).turn("Fix the cart");
    const tool_input = { plan: "1. Do it\n".repeat(tasks) };
    expect(await told(log, { hook_event_name: "PreToolUse", tool_name: "ExitPlanMode", tool_input })).toBe(expected);
  });
});

test("a stop against a window that proved too small does not use up the real one", async () => {
  const log = new ClaudeLog(new Home());
  const notices = [await noticeOn(log.turn("More", 180_000)), await noticeOn(log.turn("More", 950_000))];
  expect(numbered(notices)).toEqual([0, 1]);
});
