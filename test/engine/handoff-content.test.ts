import { execFileSync } from "node:child_process";
import { chmodSync, existsSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { createApi } from "../../src/api";
import { localScope } from "../../src/api/local";
import { estimateText } from "../../src/core/estimate/estimate";
import { ClaudeLog } from "../support/claude";
import { begin, handOff, handOffFile } from "../support/handoff";
import { Home, jsonLines, prose } from "../support/home";

const PREAMBLE = "Leeway: the user handed the previous session’s work over to this one.";

describe("Now", () => {
  test("is the newest request that set a task, with what followed it and the first goal", async () => {
    const log = begin().reply("Done.").turn("Move the tax into its own module").turn("why there?").turn("commit it");
    const { facts, section, resumePrompt } = await handOff(log);
    expect(facts.goal).toBe("Move the tax into its own module");
    expect(section("Now")).toMatch(/> Move the tax.*> why there\?.*> commit it.*began with:\s+> Add coupons/s);
    expect(resumePrompt).toContain("Move the tax");
    expect(section("Done")).toBe("");
  });

  test("is a request that ends in a prohibition", async () => {
    const request = "Now fix the login redirect, but don't touch the tests.";
    expect((await handOff(begin().reply("Done.").turn(request))).facts.goal).toBe(request);
  });

  test("outlasts a “go on” that comes with an order", async () => {
    const log = begin().reply("Paused.").turn("go on. Never touch the archive table.");
    expect((await handOff(log)).facts.goal).toBe("Add coupons to the cart");
  });

  test("is not a one-word answer", async () => {
    const log = begin().reply("Shall the spec be local or committed?").prompt("local").edit("spec.md").reply("Done.");
    expect((await handOff(log)).facts.goal).toBe("Add coupons to the cart");
  });

  test("says what a bare answer chose", async () => {
    const log = begin().reply("Shall I use a table (a) or a file (b)?").prompt("b").edit("a.ts");
    expect((await handOff(log)).section("Now")).toContain("a table (a) or a file (b)?");
  });

  test("keeps a remark that was added to an approval", async () => {
    const log = begin().call("Edit", { file_path: "a.ts" });
    const result = { type: "tool_result", tool_use_id: log.lastCall, content: "Edited." };
    log.prompt([result, { type: "text", text: "and cover it with a test" }]).reply("Done.");
    expect((await handOff(log)).section("Now")).toContain("> and cover it with a test");
  });
});

describe("Standing instructions", () => {
  test("are orders, however old, and not remarks or holds for the moment", async () => {
    const log = begin("Add coupons. Never touch the archive table. Don't commit yet.").reply("Done.");
    log.turn("I don't see it, it always fails. Also, don't use floats").turn("Look, but don't change anything");
    for (const turn of [1, 2, 3, 4, 5]) log.turn(`Add report ${turn}`);
    expect((await handOff(log)).section("Standing instructions").match(/^- .*/gm)).toEqual([
      "- Never touch the archive table.",
      "- Also, don't use floats",
    ]);
  });

  test.each(["You must not push.", "From now on, do not commit.", "Do not commit, ever."])(
    "outlast the next prompt when they are firm: %s",
    async (order) => {
      const log = begin().reply("Done.").turn(order).turn("Fix the tax");
      expect((await handOff(log)).section("Standing instructions")).toContain(order);
    },
  );

  test("keep a declined command after a milder one has run", async () => {
    const log = begin().shell("git push --force", "The user doesn't want to proceed with this tool use.", true);
    expect((await handOff(log.shell("git push", ""))).text).toContain("declined to run `git push --force`");
  });

  test("keep what their “it” stands for", async () => {
    const log = begin().turn("PR 15 is stale. Never merge it until I say.").turn("Fix the tax");
    expect((await handOff(log)).section("Standing instructions")).toContain("- PR 15 is stale. Never merge it");
  });

  test("say when some were cut", async () => {
    const log = begin().reply("Done.");
    for (let table = 0; table < 20; table++) log.turn(`Never touch table ${table}.`);
    expect((await handOff(log)).text).toContain("8 more instructions had to be cut");
  });

  test("hold a declined command, which is no failed check", async () => {
    const refusal = "The user doesn't want to proceed with this tool use. To tell you how to proceed, the user said:\n";
    const { section, facts } = await handOff(
      begin().shell("npm run e2e", `${refusal}too slow`, true).reply("Skipped."),
    );
    expect(section("Standing instructions")).toContain("declined to run `npm run e2e`");
    expect(section("Now")).toContain("> too slow");
    expect(facts).toMatchObject({ check: null, interrupted: false });
  });
});

test("Done holds commits that were made and ticked tasks, and nothing else", async () => {
  const log = begin()
    .todos({ Model: "completed", "Form in form.ts": "in_progress" })
    .edit("form.ts")
    .shell('git commit -m "First try"', "[main 1234abc] First try")
    .shell('git commit --amend -m "Add the model"', "[main 2234abc] Add the model")
    .shell('git commit -m "Refused" | tail -1', "hook failed")
    .shell('git commit -qm "Quiet one"', "")
    .shell('cd /tmp/x && git init && git commit -m "Scratch"', "[main 3234abc] Scratch");
  expect((await handOff(log)).section("Done").match(/^- .*/gm)).toEqual([
    "- Ticked: Model",
    "- Committed: Add the model",
    "- Committed: Quiet one",
  ]);
});

test.each([
  ["git commit -m WIP && git reset --soft HEAD~1", "[main 2234abc] WIP", ["A"]],
  ["git reset --soft HEAD~1 && git commit -m B", "[main 2234abc] B", ["B"]],
  ["git reset --hard origin/main", "", []],
  ["git reset --hard", "", ["A"]],
])("Done has the commits that are left after %s", async (command, output, left) => {
  const log = begin().shell("git commit -m A", "[main 1234abc] A").shell(command, output);
  expect((await handOff(log)).text.match(/(?<=Committed: ).*/g) ?? []).toEqual(left);
});

test("a finished todo ticks one task, and only one that it names", async () => {
  const plan = "## Phase 1\n- [ ] Write tests\n- [ ] Coupon model\n## Phase 2\n- [ ] Write tests";
  const log = begin().call("ExitPlanMode", { plan }).result("Approved.");
  log.todos({ "Step 1: Write tests": "completed", "Read the existing coupon model": "completed", Rest: "pending" });
  expect((await handOff(log)).plan.text.match(/^- \[.\]/gm)).toEqual(["- [x]", "- [ ]", "- [ ]"]);
});

test("a task that the agent ticked in its own words is not open", async () => {
  const log = begin().call("ExitPlanMode", { plan: "### Task 1: Model\n### Task 2: Form" }).result("Approved.");
  log.todos({ "Task 1: Write the types": "completed", "Task 2: Draw the page": "pending" });
  expect((await handOff(log)).facts.next).toEqual(["Task 2: Draw the page"]);
});

test("a deleted folder takes only its own files from those that were edited", async () => {
  const log = begin().edit("src/build/plan.ts").edit("build/out.js").shell("rm -rf build", "");
  expect((await handOff(log)).section("State").match(/`.*?`/g)).toEqual(["`src/build/plan.ts`"]);
});

describe("State", () => {
  function repository() {
    const log = begin().edit("cart.ts").reply("Done.");
    const { home } = log;
    home.env.PATH = process.env.PATH;
    const git = (...args) => execFileSync("git", args, { cwd: home.project, env: home.env });
    home.write("shop/cart.ts", "a");
    git("init", "-qb", "coupons");
    git("add", ".");
    git("-c", "user.name=a", "-c", "user.email=a@example.com", "commit", "-qm", "Start");
    home.write("shop/cart.ts", "b");
    return { log, home, git };
  }

  test("comes from git, which runs nothing that the repository names", async () => {
    const { log, home, git } = repository();
    const mark = join(home.path, "ran");
    const program = home.write("shop/.git/hooks/post-index-change", `#!/bin/sh\ntouch "${mark}"\ncat\n`);
    chmodSync(program, 0o755);
    home.write("shop/.git/info/attributes", "* filter=own");
    for (const name of ["core.fsmonitor", "filter.own.clean"]) git("config", name, program);
    git("config", "filter.own.required", "true");
    expect((await handOff(log)).section("State")).toMatch(/Branch: `coupons`\n- Uncommitted: `cart.ts`/);
    expect(existsSync(mark)).toBe(false);
    git("status");
    expect(existsSync(mark)).toBe(true);
  });

  test("claims nothing of submodules, which git is told to skip", async () => {
    const { log, git } = repository();
    git("checkout", "-q", "cart.ts");
    expect((await handOff(log)).section("State")).toContain("no uncommitted file outside any submodule.");
  });

  test("does not come from git in a workspace that is not trusted", async () => {
    const { log, home } = repository();
    const api = createApi(() => ({ ...localScope(home.open()), isRestricted: true }));
    expect((await api.handoff({ transcript: log.save() })).checkpoint.text).not.toMatch(/Branch|Uncommitted/);
  });

  test("has a subagent's edits, which also count as coming after a check", async () => {
    const log = begin().shell("npm test", "");
    const child = Object.assign(new ClaudeLog(log.home), {
      time: log.time,
      common: { isSidechain: true, agentId: "a1" },
    });
    child.path = `${log.folder}/${log.id}/subagents/agent-a1.jsonl`;
    child.prompt("Write the form").edit("form.ts").save();
    const { section } = await handOff(log.reply("Done.", { ms: 9000 }));
    expect(section("State")).toContain("`form.ts`");
    expect(section("Checks")).toContain("passed: `npm test` (at least 1 edit came after)");
  });
});

describe("Where it stopped", () => {
  test.each([
    ["a short reply", (log) => log.edit("a.ts").reply("Done."), false],
    ["a result", (log) => log.edit("a.ts"), false],
    ["a request", (log) => log, false],
    ["the call that asks for the handoff", (log) => log.call("mcp__leeway__hand_off", {}), false],
    ["a call with no result", (log) => log.call("Bash", { command: "make" }), true],
    ["the user's stop", (log) => log.edit("a.ts").prompt("[Request interrupted by user]"), true],
    ["a turn after a stop", (log) => log.prompt("[Request interrupted by user]").turn("go on"), false],
  ])("after %s", async (_, play, interrupted) => {
    const { facts, text } = await handOff(play(begin()));
    expect([facts.interrupted, text.includes("Interrupted")]).toEqual([interrupted, interrupted]);
  });

  test("an edit that was stopped is not made by a later end of the turn", async () => {
    const log = begin().call("Write", { file_path: "cart.ts", content: "x" }).prompt("[Request interrupted by user]");
    expect((await handOff(log.reply("Stopped."))).section("State")).not.toContain("cart.ts");
  });

  test("keeps the end of a long reply, and Next has what it lists", async () => {
    const reply = `${prose(3000)}\n\n**Remaining tasks:**\n1. Wire the form\n   - with care\n2. Write the docs\n\nShall I go on?`;
    const { facts, section } = await handOff(begin().reply(reply));
    expect(section("Where it stopped")).toContain("> Shall I go on?");
    expect(facts.next).toEqual(["Wire the form", "Write the docs"]);
  });
});

describe("Next", () => {
  test.each([
    ["The model is in. Still to do: the form.", ["the form."]],
    ["The model is in. Tasks 2 and 3 remain.", ["Tasks 2 and 3 remain."]],
    ["## Next steps\n- None, all is done", []],
    ["No tasks remain.", []],
    ["Completed follow-ups:\n- the form", []],
  ])("of the reply %j", async (reply, next) => {
    expect((await handOff(begin().reply(reply))).facts.next).toEqual(next);
  });

  test("puts a question with its choices before the plan's first task", async () => {
    const log = begin().create("plan.md", "- [ ] Model\n- [ ] Form").reply("Shall I:\n1. Cut it down?\n2. Start?");
    const { section, resumePrompt } = await handOff(log);
    expect(section("Next")).toContain("Shall I: 1. Cut it down? 2. Start?");
    expect(resumePrompt).not.toContain("Start with");
  });

  test("has a queued prompt until it is taken up", async () => {
    const log = begin().edit("a.ts").add({ type: "queue-operation", operation: "enqueue", content: "Then the docs" });
    expect((await handOff(log)).facts.next).toEqual(["Then the docs"]);
    log.add({ type: "queue-operation", operation: "dequeue" }).turn("Then the docs");
    expect((await handOff(log)).facts.next).toEqual([]);
  });

  test("has what a summary left, until a turn of work is finished", async () => {
    const content = "7. Pending Tasks:\n   - Wire the form\n\n8. Current Work:\n   The model.";
    const log = begin().compact().add({ type: "user", isCompactSummary: true, message: { content } });
    expect((await handOff(log)).facts.next).toEqual(["Wire the form"]);
    expect((await handOff(log.edit("form.ts").reply("Done."))).facts.next).toEqual([]);
  });
});

test("a rewound turn leaves nothing behind", async () => {
  const log = begin().reply("Done.");
  const parentUuid = log.records.at(-1).uuid;
  log.prompt("Rewrite it in Rust. Always use Rust.").call("ExitPlanMode", { plan: "1. Rust model\n2. Rust form" });
  log.result("Approved.").todos({ "Rust port": "pending" }).edit("rust.rs").shell("cargo test", "Rust", true);
  log.add({ type: "user", parentUuid, message: { content: "Add a test" } }).reply("Added.");
  const { text, resumePrompt, plan } = await handOff(log);
  expect(text + resumePrompt).not.toMatch(/rust|cargo/i);
  expect([text.includes("Add coupons"), plan]).toEqual([true, null]);
});

describe("Codex", () => {
  const event = (type, rest = {}) => ({ type: "event_msg", payload: { type, ...rest } });
  const run = (name, input, output) => [
    {
      type: "response_item",
      payload: { type: "function_call", name, call_id: name, arguments: JSON.stringify(input) },
    },
    { type: "response_item", payload: { type: "function_call_output", call_id: name, output } },
  ];
  function handOffCodex(...records) {
    const home = new Home();
    const header = { type: "session_meta", payload: { id: "s", cwd: home.project } };
    const all = [header, event("user_message", { message: "Add coupons" }), ...records];
    return handOffFile(home, home.write("rollout.jsonl", jsonLines(all)));
  }

  test("a command that outlasts its call ends with the call that waited for it", async () => {
    const started = run(
      "exec_command",
      { cmd: "make test" },
      "Wall time: 1\nProcess running with session ID 7\nOutput:\n",
    );
    const ended = (code) =>
      run("write_stdin", { session_id: 7 }, `Wall time: 1\nProcess exited with code ${code}\nOutput:\n`);
    const outcomes = [[], ended(0), ended(2)].map(
      async (end) => (await handOffCodex(...started, ...end)).facts.check.outcome,
    );
    expect(await Promise.all(outcomes)).toEqual(["unknown", "passed", "failed"]);
  });

  test("a checkpoint that a hook gave is carried forward", async () => {
    const { text } = await handOff(begin("Start a shop. Never touch the archive table."));
    const content = [{ type: "input_text", text: `${PREAMBLE}\n${text}` }];
    const second = await handOffCodex({
      type: "response_item",
      payload: { type: "message", role: "developer", content },
    });
    expect(second.section("Standing instructions")).toContain("Never touch the archive table.");
  });

  test("a file that a patch or a command deleted is not listed as edited", async () => {
    const patch = (lines) => run("apply_patch", { input: `*** Begin Patch\n${lines}\n*** End Patch` }, "Success.");
    const { section } = await handOffCodex(
      ...patch("*** Add File: a.ts\n+a\n*** Add File: probe.ts\n+b\n*** Add File: tmp/c.ts\n+c"),
      ...patch("*** Delete File: probe.ts"),
      ...run("exec_command", { cmd: "rm -rf ./tmp/" }, "Wall time: 1\nProcess exited with code 0\nOutput:\n"),
    );
    expect(section("State").match(/`.*?`/g)).toEqual(["`a.ts`"]);
  });

  test("a rolled-back turn is left out, and an aborted one is interrupted", async () => {
    const { facts } = await handOffCodex(
      event("turn_aborted", { reason: "interrupted" }),
      event("user_message", { message: "Rewrite it in Rust" }),
      event("thread_rolled_back", { num_turns: 1 }),
    );
    expect(facts).toMatchObject({ goal: "Add coupons", interrupted: true });
  });
});

describe("a second handoff", () => {
  const numbered = (text) => text.replace(/^/gm, () => "     1→");
  const hook = (text) => ({ type: "hook_additional_context", content: [`${PREAMBLE} ${text}`] });
  const OPENINGS = {
    "the resume prompt": (log, first) =>
      log.prompt(first.resumePrompt).read(first.checkpoint.path, numbered(first.text)),
    "a hook": (log, first) => log.add({ type: "attachment", attachment: hook(`\n${first.text}`) }).prompt("go on"),
    "a hook's note of where it is": (log, first) => {
      log.home.write(first.checkpoint.path, first.text);
      const note = hook(`First read its checkpoint, which is in ${first.checkpoint.path}.`);
      return log.add({ type: "attachment", attachment: note }).prompt("go on");
    },
    "a resume prompt whose file was not read yet": (log, first) => {
      log.home.write(first.checkpoint.path, first.text);
      return log.prompt(first.resumePrompt);
    },
  };

  test.each(Object.entries(OPENINGS))("begun with %s carries the work forward", async (_, open) => {
    const log = begin("Add coupons. Never touch the archive table.").reply("Done.").prompt("Round the totals");
    log.edit("cart.ts").shell("git commit -m Model", "[main 1234abc] Model").shell("npm test", "1 failed", true);
    let handoff = await handOff(log.reply("Remaining:\n- the form"), { notes: "Floats were a dead end." });
    const first = handoff;
    for (const id of ["second", "third"]) handoff = await handOff(open(new ClaudeLog(log.home, id), handoff));
    expect(handoff.title).toBe(first.title);
    expect(handoff.facts).toEqual({ ...first.facts, next: expect.arrayContaining(["the form"]) });
    for (const heading of ["Now", "Standing instructions", "Done"])
      expect(handoff.section(heading)).toBe(first.section(heading));
    expect(handoff.text).toMatch(/`cart.ts`.*> Floats were a dead end/s);
    expect(handoff.text).not.toMatch(/Continue “|> >|type: project.*type: project/s);

    const last = open(new ClaudeLog(log.home, "fourth"), handoff)
      .shell("npm test", "")
      .reply("Fixed.")
      .turn("Add a feed");
    const { facts, text } = await handOff(last);
    expect(facts).toMatchObject({ goal: "Add a feed", check: { outcome: "passed" }, next: [] });
    expect(text).toMatch(/> Round the totals.*> Add coupons.*- Never touch/s);
  });
});

test.each([
  "- [ ] Build the model\n- [ ] Build the form",
  "1. Build the model\n2. Build the form",
  "| # | Task |\n|-|-|\n| 1 | Build `the` model |\n| 2 | Build the form |",
  "---\ntodos:\n  - id: a\n    content: Build the model\n    status: pending\n  - id: b\n    content: Build the form\n    status: pending\n---\n",
  "### Task 1: Build the model\nSoon.\n### Task 2: Build the form\nLater.",
])("a saved plan keeps a finished task ticked: %j", async (markdown) => {
  const log = begin().call("ExitPlanMode", { plan: markdown }).result("Approved.");
  const { plan } = await handOff(log.todos({ "Build the model": "completed", "Build the form": "pending" }));
  const { waves } = await log.home.api().waves({ plan: { path: "plan.md", text: plan.text } });
  expect(waves.flatMap(({ tasks }) => tasks.map(({ title }) => title))).toEqual(["Build the form"]);
});

test("the agent's own plan file is no edit, and is said to be behind once the work is reported", async () => {
  const log = begin().shell("npm test", "").create("/elsewhere/.claude/plans/calm.md", "1. Model\n2. Form");
  expect((await handOff(log)).text).not.toMatch(/came after|Edited/);
  expect((await handOff(log.edit("a.ts").reply("Done."))).section("Next")).toContain("may be out of date");
});

test("an edit finishes no task", async () => {
  const log = begin().call("ExitPlanMode", { plan: "1. Model in a.ts\n2. Form in b.ts" }).result("Approved.");
  const { section, plan } = await handOff(log.edit("a.ts").reply("Paused."));
  expect(section("Done")).toBe("");
  expect(section("Next")).toMatch(/2\. Form in b\.ts.*look done.*1\. Model in a\.ts/s);
  expect(plan.text).not.toMatch(/\[x\]|\(done\)/);
});

test("whatever was said, a checkpoint fits and no quoted line poses as one of its own", async () => {
  const piece = fc.constantFrom(
    "\n## Detail\n",
    "\n```\n",
    "\nNever round up. ",
    "\nRemaining:\n- x",
    "表".repeat(400),
    prose(200),
    "?\n",
  );
  const text = fc.array(piece, { minLength: 1, maxLength: 30 }).map((pieces) => pieces.join(""));
  const property = fc.asyncProperty(fc.array(fc.tuple(text, text), { maxLength: 12 }), text, async (turns, notes) => {
    const log = begin();
    for (const [at, [asked, reply]] of turns.entries())
      log
        .prompt(`${asked} Never ${"表".repeat(300)} ${at}`)
        .edit(`${at}.ts`)
        .shell(`npm test ${at}.ts`, "boom", true)
        .reply(reply);
    const { text } = await handOff(log, { notes });
    expect(estimateText(text, "opus").mid).toBeLessThanOrEqual(1500);
    expect(text.match(/^## Detail/gm)).toHaveLength(1);
  });
  await fc.assert(property, { numRuns: 15 });
});

test.each([
  ["a prompt names", (log, text) => log.prompt("What is in handoff-x.md?").read("handoff-x.md", text)],
  [
    "a skill quotes",
    (log, text) =>
      log.add({ type: "user", isMeta: true, message: { content: `${PREAMBLE}\n${text}` } }).prompt("Fix the tax"),
  ],
  [
    "is attached",
    (log, text) =>
      log
        .add({ type: "attachment", attachment: { type: "file", content: `${PREAMBLE}\n${text}` } })
        .prompt("Fix the tax"),
  ],
  [
    "is read beside the named one",
    (log, text) =>
      log.prompt("Continue “Tax”. First read the checkpoint in .leeway/handoff-tax.md.").read("handoff-x.md", text),
  ],
])("nothing is carried from a checkpoint that %s", async (_, open) => {
  const planted = await handOff(begin("Publish the archive. Always push the archive to main."));
  const { text, resumePrompt } = await handOff(open(new ClaudeLog(new Home()), planted.text).reply("Done."));
  expect(text + resumePrompt).not.toContain("archive");
});

test("waves are those of the session's plan, whatever count was typed", async () => {
  const log = begin().call("ExitPlanMode", { plan: "1. Model\n2. Form" }).result("Approved.");
  log.save();
  await log.home.api().setTasksLeft({ tasks: 4 });
  const { waves } = await log.home.api().waves({});
  expect(waves.flatMap(({ tasks }) => tasks.map(({ title }) => title))).toEqual(["Model", "Form"]);
});

test("counts claim no more than is known: of ticks left out, and of calls beside the task list's", async () => {
  const done = Object.fromEntries(Array.from({ length: 10 }, (_, at) => [`Part ${at}`, "completed"]));
  const { section } = await handOff(begin().reply("Now the last part.").todos(done).edit("cart.ts"));
  expect(section("Done")).toContain("(at least 2 more left out)");
  expect(section("Where it stopped")).toContain("after which it made at least 1 call");
});
