import { mkdirSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ClaudeLog } from "../support/claude";
import { Home, jsonLines } from "../support/home";
import { startEngine } from "../support/live";

const CLAUDE = ".claude/projects/elsewhere/old.jsonl";
const PLACES = [
  CLAUDE,
  ".codex/sessions/2026/03/01/rollout-2026-03-01T10-00-00-0198aaaa-bbbb-7ccc-8ddd-eeeeffff0000.jsonl",
  ".copilot/session-state/one/events.jsonl",
  ".gemini/tmp/shop/chats/session-one.jsonl",
  ".pi/agent/sessions/--shop--/one.jsonl",
  ".cursor/projects/shop/agent-transcripts/one/one.jsonl",
];

const damaged = (log) => log.replace('"role":"assistant"', '"role";"assistant"');
const problemsOf = async (api) => (await api.diagnostics()).problems;

test.each([
  ["zeros", new Uint8Array(4096)],
  ["plain text", "Dear diary\nNothing happened\n"],
  ["UTF-16", Buffer.from('\ufeff{"type":"user"}\n', "utf16le")],
  ["records of another kind", jsonLines([{ colour: "red" }, { colour: "green" }])],
])("a transcript of %s is named, with a remedy", async (_, content) => {
  const home = new Home();
  const paths = PLACES.map((place) => home.write(place, content));
  const problems = await problemsOf(home.api());
  expect(problems.map(({ path }) => path).sort()).toEqual(paths.sort());
  for (const { remedy } of problems) expect(remedy).toContain("backup");
});

test.each([
  ["nothing", ""],
  ["blank lines", "\n\n"],
  ["bookkeeping alone", jsonLines([{ type: "file-history-snapshot", snapshot: {} }])],
])("a transcript with %s is no problem", async (_, content) => {
  const home = new Home();
  home.write(CLAUDE, content);
  new ClaudeLog(home).turn("Fix the cart").save();
  expect(await problemsOf(home.api())).toEqual([]);
});

test("a folder that cannot be found or read comes with a remedy", () => {
  const home = new Home();
  home.settings({ extraFolders: ["~/gone"] });
  home.write(".codex/sessions", "a file");
  symlinkSync(".claude", join(home.path, ".claude"));
  const { stdout } = home.run(["doctor"]);
  expect(stdout).toMatch(/gone: .*does not exist\. Correct the path/);
  expect(stdout).toMatch(/sessions: .*not a folder\. Move /);
  expect(stdout).toMatch(/projects: .*form a loop\. Point the link/);
  expect(stdout).toMatch(/Not found\?.*extraFolders/);
});

test("a damaged line that is mended in place is forgotten, though the log has grown since", async () => {
  const home = new Home();
  const log = new ClaudeLog(home).turn("Fix the cart", 50_000);
  const path = log.turn("More", 60_000).turn("And more", 70_000).save();
  const whole = home.read(path);
  home.write(path, damaged(whole));
  expect((await home.usage()).problems).toHaveLength(1);
  home.write(path, whole);
  log.turn("Last", 80_000).save();
  expect((await home.usage()).problems).toEqual([]);
});

test.each([
  ["mended", (home, path) => home.write(path, "")],
  ["deleted", (_, path) => rmSync(path)],
])("a window forgets the problem of a transcript that was %s", async (_, mend) => {
  const home = new Home();
  const path = home.write(CLAUDE, damaged(new ClaudeLog(home).turn("Fix the cart").take()));
  const live = await startEngine(home);
  expect(await problemsOf(live.service)).toMatchObject([{ path }]);
  await live.until(({ historyAt }) => historyAt).toBeTruthy();
  mend(home, path);
  expect(await problemsOf(live.service)).toEqual([]);
  await live.service.pin(undefined);
  await live.until(({ problems }) => problems).toEqual([]);
});

test("a folder's problem ends when the folder can be read", async () => {
  const home = new Home();
  const loop = join(home.path, ".claude/projects/loop");
  home.settings({ extraFolders: ["~/later"] });
  home.write(CLAUDE, "");
  symlinkSync("loop", loop);
  const { machine } = home.open();
  machine.homes[0].files(loop);
  expect(machine.problems.list()).toHaveLength(2);
  rmSync(loop);
  mkdirSync(loop);
  mkdirSync(join(home.path, "later/.claude/projects"), { recursive: true });
  expect(machine.problems.list()).toEqual([]);
});

test("a window takes up a settings file once it is mended", async () => {
  const home = new Home();
  new ClaudeLog(home).turn("Fix the cart", 50_000).save();
  home.write("leeway/settings.json", "{ oops");
  const live = await startEngine(home);
  expect(live.snapshot.problems).toHaveLength(1);
  home.settings({ contextWindow: 500_000 });
  await live.service.pin(undefined);
  await live.until(({ problems, status }) => [problems, status.text]).toEqual([[], "Go on · 10% context"]);
});
