// Every surface, and every depth of reading, must give one answer.
import { rmSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { runCheck } from "../../src/core/verdict/check";
import { checkJson } from "../../src/present/check";
import { ClaudeLog } from "../support/claude";
import { Home, jsonLines, prose } from "../support/home";
import { startEngine } from "../support/live";
import { continueStory, cut, moves, play } from "../support/stories";

const PLAN = [1, 2, 3, 4, 5, 6].map((task) => `### Task ${task}: Part ${task}\nFiles: part${task}.ts\n`).join("\n");

/** Bytes that are no part of the conversation, as agents' own bookkeeping is. */
function pad(log, megabytes) {
  for (let line = 0; line < megabytes * 4; line++) log.add({ type: "progress", data: "x".repeat(2 ** 18) });
  return log;
}

const QUEUED = ["go on", "Alert me every 5000 tokens", `Add a coupon field. ${prose(900)}`];

test("for any session and any cut, the quick answer equals the full one or says that it is partial", async () => {
  const seen = new Set();
  const stretch = fc.record({
    story: moves,
    writesPlan: fc.boolean(),
    queued: fc.option(fc.constantFrom(...QUEUED), { freq: 2 }),
    megabytes: fc.constantFrom(0, 0, 0, 4, 10),
    losesCaches: fc.boolean(),
  });
  const session = fc.array(stretch, { minLength: 1, maxLength: 3 });
  const property = fc.asyncProperty(session, fc.array(fc.nat(), { maxLength: 3 }), async (stretches, points) => {
    const home = new Home({ keep: true });
    home.now = Date.now();
    const log = play(home, []);
    const whileQueued = [];
    for (const { story, writesPlan, queued, megabytes } of stretches) {
      if (writesPlan) log.create("plan.md", PLAN);
      if (queued) {
        // Older releases log a message that joins a running turn only as it enters the queue.
        log.add({ type: "queue-operation", operation: "enqueue", content: queued, uuid: undefined });
        whileQueued.push(Buffer.byteLength(jsonLines(log.records)));
        log.add({ type: "queue-operation", operation: "remove", uuid: undefined }).edit("cart.ts");
      }
      continueStory(pad(log, megabytes), story);
    }
    const project = home.open();
    const bytes = Buffer.from(log.take());
    const found = await project.sessions.recognise(home.write(log.path, bytes));
    const full = project.sessions.follow(found, "full");
    const checkOf = (follower) => runCheck({ session: follower.session() }, project.sharedFacts());
    home.write(log.path, "");
    for (const [index, piece] of cut(bytes, [...points, ...whileQueued]).entries()) {
      home.append(log.path, piece);
      await full.refresh();
      if (stretches[index]?.losesCaches) rmSync(join(home.leeway, "cache"), { recursive: true, force: true });
      // Each quick look goes further, so a few of them catch up.
      for (let looks = 1; ; looks++) {
        const follower = await project.sessions.open(found, "quick");
        const quick = checkOf(follower);
        seen.add(quick.partial);
        expect(looks).toBeLessThan(7);
        if (quick.partial) continue;
        expect(quick).toEqual(checkOf(full));
        expect(follower.session().vitals).toEqual(full.session().vitals);
        break;
      }
    }
    home.remove();
  });
  await fc.assert(property, { numRuns: 25 });
  expect(seen).toEqual(new Set([true, false]));
});

test.each([
  [4, [/^Start afresh: \d+ tasks left · 45% context · ≈/]],
  [12, [/45% context · still reading · /, /still reading/, /^Start afresh: \d+ tasks left · 45% context · ≈/]],
])("with a plan in the middle of %i MB, the status line agrees with check or says why not", (megabytes, lines) => {
  const home = new Home();
  const log = pad(new ClaudeLog(home).turn("Fix the cart"), megabytes / 2).create("plan.md", PLAN);
  const transcript_path = pad(log, megabytes / 2)
    .reply("Done.", { context: 90_000 })
    .save();
  for (const line of lines)
    expect(home.run(["statusline"], { session_id: log.id, transcript_path }).stdout.trim()).toMatch(line);
  expect(home.json(["check"]).verdict).toBe("new-session");
});

test("route counts the whole session, subagents included, on every run", async () => {
  const home = new Home();
  const log = new ClaudeLog(home);
  for (let turn = 0; turn < 98; turn++) log.turn("More");
  log.delegate({}, "claude-haiku-4-5").reply("Done.").save();
  for (const _ of ["first", "resumed"])
    expect(home.json(["route"], { brief: "Fix" }).sessionUsage).toMatchObject([
      { model: "claude-sonnet-4-5", usage: { output: 8000 } },
      { model: "claude-haiku-4-5", usage: { output: 80 } },
    ]);
});

test("the editor answers as the command line does, also for a session in another folder", async () => {
  const home = new Home();
  // Otherwise the logs' five-minute cache expires between the two answers.
  const fresh = (log) => Object.assign(log, { time: Date.now() - 60_000 });
  fresh(new ClaudeLog(home)).prompt("Fix").create("plan.md", PLAN).reply("Done.", { context: 90_000 }).save();
  const elsewhere = fresh(new ClaudeLog(home, "blog", join(home.path, "blog")))
    .turn("Write a post", 150_000)
    .save();
  const { service } = await startEngine(home);
  for (const [question, args, verdict] of [
    [{}, [], "new-session"],
    [{ tasks: 0 }, ["--tasks", "0"], "caution"],
    [{ session: "claude-code:blog" }, [elsewhere], "new-session"],
  ]) {
    const { check, session } = await service.check(question);
    const { budget: _, ...answer } = JSON.parse(JSON.stringify(checkJson(check, session)));
    expect(home.json(["check", ...args])).toMatchObject({ ...answer, verdict });
  }
});
