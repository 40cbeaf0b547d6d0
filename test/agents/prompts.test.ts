import { utimesSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { ClaudeLog } from "../support/claude";
import { CodexLog } from "../support/codex";
import { Home } from "../support/home";

async function look(story) {
  const home = new Home();
  const path = story(new ClaudeLog(home)).save();
  const { title, steps } = await home.look(path);
  return {
    title,
    names: steps.map(({ name }) => name),
    prompts: (await home.latest()).detailedSession().detail.prompts,
  };
}

const command = (name, words = "") =>
  `<command-message>${name}</command-message>\n<command-name>/${name}</command-name>\n<command-args>${words}</command-args>`;
const localCommand = (name, words = "") =>
  `<command-name>/${name}</command-name>\n<command-message>${name}</command-message>\n<command-args>${words}</command-args>`;
const caveat = {
  type: "user",
  isMeta: true,
  message: { content: "<local-command-caveat>Ignore</local-command-caveat>" },
};
const teammate = (id, words) => `<teammate-message teammate_id="${id}">\n${words}\n</teammate-message>`;
const queue = (operation, content = undefined) => ({ type: "queue-operation", operation, content, uuid: undefined });
const attached = (prompt) => ({ type: "attachment", attachment: { type: "queued_command", prompt } });

describe("a title", () => {
  test.each([
    "<system_instruction>Work in this folder.</system_instruction>\n\nFix the cart",
    '<harbour-setup v="2">Use pnpm.</harbour-setup>\n<crew>Two others.</crew>\nFix the cart',
    "Fix the cart\n\n<workspace_info>A shop.</workspace_info>",
    "<rules_of_work>Be brief.</rules_of_work><user_request>Fix the cart</user_request>",
    "<instructions>Fix the cart</instructions>",
    "[[ ## history ## ]]\nNone\n\n[[ ## question ## ]]\nFix the cart",
    "Implement the following plan:\n\n# Plan: Fix the cart\n\n## Context\nIt rounds twice.",
  ])("is found in %j", async (prompt) => {
    expect(await look((log) => log.turn(prompt))).toEqual({
      title: "Fix the cart",
      names: ["Fix the cart"],
      prompts: 1,
    });
  });

  test("keeps a tag that is part of the sentence", async () => {
    const typed = "Why is this hidden: <cart-row>1</cart-row>";
    expect((await look((log) => log.turn(typed))).title).toBe(typed);
  });

  test("of a document that was only attached is its name, and its heading once that is read", async () => {
    const home = new Home();
    const log = new ClaudeLog(home);
    log.prompt("<system_note>\nThe user has attached these files.\n- /tmp/my plan.md\n</system_note>").save();
    const follower = await home.latest();
    expect(follower.session().firstPrompt()).toBe("my plan.md");
    log.read("my plan.md", "     1→# Plan: Round once\n     2→").save();
    await follower.refresh();
    expect(follower.session().firstPrompt()).toBe("Round once");
  });

  test("is not the agent's copy of a launcher's tag", async () => {
    const copied = { type: "ai-title", aiTitle: "<system_instruction> Work in" };
    expect((await look((log) => log.turn("Fix the cart").add(copied))).title).toBe("Fix the cart");
  });

  test.each([
    ["# Open tabs:\ncart.ts\n\n## My request for Codex:\nFix the cart", "Fix the cart"],
    ["[$tidy](/skills/tidy/SKILL.md) the cart", "$tidy the cart"],
    ['<skill name="tidy" location="/skills">\nSort imports.\n</skill>\n\nthe cart', "/skill:tidy the cart"],
  ])("of another agent is found in %j", async (prompt, title) => {
    const home = new Home();
    expect((await home.look(new CodexLog(home).prompt(prompt).reply("Done.", 9000, 0, 50).save())).title).toBe(title);
  });
});

describe("a slash command", () => {
  test("that sets the agent to work is a prompt, with its arguments", async () => {
    const seen = await look((log) =>
      log.turn(command("review", "the <form> tag")).add(caveat).turn(localCommand("plan", "a coupon field")),
    );
    expect(seen).toEqual({
      title: "/review the <form> tag",
      names: ["/review the <form> tag", "/plan a coupon field"],
      prompts: 2,
    });
  });

  test("that is local is none, whatever its name", async () => {
    const seen = await look((log) =>
      log.prompt(localCommand("model", "opus")).add(caveat).prompt(localCommand("stickers")).turn("Fix the cart"),
    );
    expect(seen).toEqual({ title: "Fix the cart", names: ["Fix the cart"], prompts: 1 });
  });

  test.each([command("review"), localCommand("model")])("does not hold the view by writing: %j", async (opening) => {
    const home = new Home();
    const first = new ClaudeLog(home, "first").prompt(opening);
    const second = Object.assign(new ClaudeLog(home, "second"), { time: first.time + 60_000 });
    const earlier = new Date(second.time + 5000);
    utimesSync(second.turn("Fix the cart").save(), earlier, earlier);
    first.reply("Still here.", { ms: 120_000 }).save();
    expect((await home.latest()).session().key).toBe("claude-code:second");

    first.turn(command("review")).save();
    expect((await home.latest()).session().key).toBe("claude-code:first");
  });
});

describe("a notice", () => {
  test.each([
    teammate("tester", '{"type":"idle_notification"}'),
    teammate("tester", "All tests pass"),
    "<build-notification>It is green.</build-notification>",
    "Stop hook feedback:\nRun the linter",
    "Another Claude session sent a message:\nI have the lock",
  ])("is no prompt: %j", async (notice) => {
    const seen = await look((log) => log.turn("Fix the cart").turn(notice));
    expect(seen).toMatchObject({ names: ["Fix the cart"], prompts: 1 });
  });

  test("is known by its origin", async () => {
    const notice = { type: "user", origin: { kind: "peer" }, message: { content: "I have the lock" } };
    expect((await look((log) => log.turn("Fix the cart").add(notice))).prompts).toBe(1);
  });

  test("differs from the briefs in a teammate's own session", async () => {
    const { names } = await look((log) =>
      log
        .turn(teammate("team-lead", "Test the cart"))
        .turn(teammate("team-lead", '{"type":"shutdown_request"}'))
        .turn(teammate("team-lead", "Test the form")),
    );
    expect(names).toEqual(["Test the cart", "Test the form"]);
  });
});

describe("a queued message", () => {
  const message = "Add a coupon field";
  const queued = (log) => log.prompt("Fix the cart").add(queue("enqueue", message)).edit("cart.ts");

  test.each([
    ["only the queue logs it", (log) => log.add(queue("remove"))],
    ["an attachment follows", (log) => log.add(queue("remove")).add(attached(message))],
    ["an attachment comes late", (log) => log.add(queue("remove")).edit("a.ts").add(attached(message))],
    ["its removal names it", (log) => log.add(queue("remove", message)).edit("a.ts").add(attached(message))],
    ["it waits for the turn's end", (log) => log.reply("Done.").add(queue("dequeue")).prompt(message)],
  ])("is one prompt when %s", async (_, deliver) => {
    const seen = await look((log) => deliver(queued(log)).reply("Done."));
    expect(seen).toMatchObject({ names: ["Fix the cart", message], prompts: 2 });
  });

  test("is none when it is taken back, and nor is a task's notice", async () => {
    const seen = await look((log) =>
      queued(log)
        .add(queue("popAll", message))
        .add(queue("enqueue", '{"task_id":"a"}'))
        .add(queue("remove"))
        .reply("Done."),
    );
    expect(seen.prompts).toBe(1);
  });

  test("is counted by a later run, though its words are not saved", async () => {
    const home = new Home();
    const log = queued(new ClaudeLog(home));
    log.save();
    (await home.latest("quick")).save();
    expect(home.stored()).toContain("waiting");
    expect(home.stored()).not.toContain("coupon");
    log.add(queue("remove")).reply("Done.").save();
    expect((await home.latest("quick")).session().vitals.lastPromptAt).toBe(log.time);
  });
});

test("Copilot CLI's own messages in the user's role are no prompts", async () => {
  const home = new Home();
  const message = (content, source = undefined) => JSON.stringify({ type: "user.message", data: { content, source } });
  const path = home.write("events.jsonl", `${message("A task has finished", "system")}\n${message("Fix the cart")}\n`);
  expect((await home.look(path)).steps.map(({ name }) => name)).toEqual(["Fix the cart"]);
});
