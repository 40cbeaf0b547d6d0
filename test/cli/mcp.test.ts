import { existsSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { expect, onTestFinished, test } from "vitest";
import { ClaudeLog } from "../support/claude";
import { CodexLog } from "../support/codex";
import { Home, jsonLines } from "../support/home";
import { TOKEN } from "../support/secrets";

const GREETING = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "test", version: "1" } };

async function client(home) {
  const server = home.start(["mcp"]);
  onTestFinished(() => void server.kill());
  const lines = createInterface({ input: server.stdout })[Symbol.asyncIterator]();
  const request = async (method, params) => {
    server.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id: 1, method, params })}\n`);
    return JSON.parse((await lines.next()).value).result;
  };
  await request("initialize", GREETING);
  const call = async (name, input = {}, _meta = {}) =>
    (await request("tools/call", { name, arguments: input, _meta })).content[0].text;
  return { request, call };
}

test("each tool answers", async () => {
  const home = new Home();
  new ClaudeLog(home).turn("Fix the cart", 100_000).save();
  home.write("shop/plan.md", "1. a.ts\n2. b.ts");
  const { request, call } = await client(home);
  expect((await request("tools/list", {})).tools.map(({ name }) => name)).toEqual([
    "check_budget",
    "step_summary",
    "plan_waves",
    "route_task",
    "hand_off",
  ]);
  expect(await call("check_budget", { tasks: 9 })).toMatch(/^Leeway: START AFRESH\. 50% .* 9 tasks left/);
  expect(await call("step_summary")).toContain("1. Fix the cart");
  expect(await call("plan_waves", { plan: "plan.md" })).toContain("1. a.ts; 2. b.ts");
  expect(await call("plan_waves", { plan: "missing.md" })).toContain("there is no such file");
  expect(await call("route_task", { brief: TOKEN })).toMatch(/^Redact first/);
  expect([await call("hand_off"), existsSync(join(home.project, ".leeway"))]).toEqual([
    expect.stringContaining("Resume prompt"),
    false,
  ]);
  expect(await call("hand_off", { notes: `Floats were a dead end. ${TOKEN}` })).toContain(
    "> Floats were a dead end. [redacted",
  );
  home.json(["connect", "claude-code"]);
  expect(await call("hand_off", { write: true })).toContain("Tell the user: Type /clear in Claude Code");
  const start = { hook_event_name: "SessionStart", source: "clear", session_id: "next", cwd: home.project };
  expect(home.run(["hook"], start).stdout).toContain("type: project");
  expect(home.read("shop/.leeway/MEMORY.md")).toContain("Fix the cart");
});

test.each([
  ["a newline", (input) => input],
  ["no newline", (input) => input.trimEnd()],
])("what was asked is answered when the input ends with %s, and then the server exits", (_, end) => {
  const home = new Home();
  // It is read in several slices, so the answer is not ready when the input ends.
  const log = new ClaudeLog(home);
  for (let line = 0; line < 30; line++) log.add({ type: "progress", data: "x".repeat(2 ** 20) });
  log.turn("Fix the cart", 100_000).save();
  const requests = [
    { method: "initialize", params: GREETING },
    { method: "tools/call", params: { name: "step_summary" } },
    { method: "tools/call", params: { name: "check_budget" } },
  ].map((request, id) => ({ jsonrpc: "2.0", id, ...request }));
  const { status, stdout, stderr } = home.run(["mcp"], end(jsonLines(requests)));
  const replies = stdout.trim().split("\n");
  const answers = Object.fromEntries(replies.map(JSON.parse).map(({ id, result }) => [id, result.content?.[0].text]));
  expect([status, stderr, replies.length]).toEqual([0, "", 3]);
  expect(answers).toMatchObject({ 1: expect.stringContaining("1. Fix the cart"), 2: expect.stringContaining("50%") });
});

test("of several sessions in one folder, the caller's is answered for", async () => {
  const home = new Home();
  const waiting = new ClaudeLog(home, "waiting").prompt("Waiting").call("mcp__leeway__check_budget", {});
  waiting.save();
  new ClaudeLog(home, "starter").turn("Starter").save();
  new CodexLog(home, "thread").prompt("Codex’s").save();
  Object.assign(new ClaudeLog(home, "latest"), { time: Date.now() }).turn("Latest").save();
  const sessionFor = async ({ call }, meta, input = {}) =>
    (await call("check_budget", input, meta)).split("Session: ")[1];

  expect(await sessionFor(await client(home), {})).toBe("Waiting");
  home.env.CLAUDE_CODE_SESSION_ID = "starter";
  const server = await client(home);
  expect(await sessionFor(server, {})).toBe("Starter");
  expect(await sessionFor(server, { "claudecode/toolUseId": waiting.lastCall })).toBe("Waiting");
  expect(await sessionFor(server, { threadId: "thread" })).toBe("Codex’s");
  expect(await sessionFor(server, {}, { session: "latest" })).toBe("Latest");
});

test("a key that a tool does not know is named, and so is one in the tracker", async () => {
  const home = new Home();
  new ClaudeLog(home).turn("Fix the cart").save();
  home.write("shop/State/token_tracker.json", { today: 190_000, daily_limit: 200_000 });
  const { call } = await client(home);
  const refusal = await call("route_task", { prompt: TOKEN, task: { sensitivity: "RESTRICTED" } });
  expect(refusal).toContain('"prompt" (did you mean brief?)');
  expect(refusal).toContain('"task.sensitivity" (did you mean sensitivity?)');
  expect(refusal).not.toContain(TOKEN);
  expect(await call("route_task", { brief: TOKEN, session: "session-1" })).toMatch(/^Redact first/);
  expect(await call("check_budget", { task: 9 })).toContain("did you mean tasks?");
  expect(await call("check_budget")).toContain("did you mean current_day?");
});

test("no tasks override the plan, as on the command line", async () => {
  const home = new Home();
  new ClaudeLog(home)
    .prompt("Fix")
    .create("plan.md", "1. Do it\n".repeat(6))
    .reply("Done.", { context: 90_000 })
    .save();
  const { call } = await client(home);
  expect(await call("check_budget")).toMatch(/^Leeway: START AFRESH/);
  expect(await call("check_budget", { tasks: 0 })).toMatch(/^Leeway: GO ON, WITH CARE/);
});
