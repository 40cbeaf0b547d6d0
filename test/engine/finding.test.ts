import { utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ClaudeLog } from "../support/claude";
import { Home, jsonLines } from "../support/home";

test.each([
  "Library/Application Support",
  "AppData/Roaming",
  "AppData/Local/Packages/Claude_pzs8sxrjxfjjc/LocalCache/Roaming",
  ".config",
])("a Cowork task in %s counts once, without its audit log", async (parent) => {
  const home = new Home();
  const task = `${parent}/Claude/local-agent-mode-sessions/org/account/local_1`;
  const log = new ClaudeLog(home, "task", "/sessions/otter").turn("Sort my notes");
  home.write(`${task}/${log.path}`, log.take());
  home.write(`${task}/audit.jsonl`, log.turn("Sort my notes").take());
  expect((await home.usage()).responses).toBe(1);
  expect(home.open().sessions.find("claude-code:task", "/sessions/otter")).toBeDefined();
});

test("a session that was moved with /cd belongs to its new project", async () => {
  const home = new Home();
  const log = Object.assign(new ClaudeLog(home), { cwd: "/scratch" });
  for (let turn = 0; turn < 150; turn++) log.turn("Where is the shop?");
  log.records.push({ type: "relocated", relocatedCwd: home.project });
  Object.assign(log, { cwd: join(home.project, "src") })
    .turn("Fix the cart")
    .save();
  expect((await home.latest("exact")).cwd).toBe(home.project);
  expect((await home.usage("project")).rows).toMatchObject([{ key: home.project, responses: 151 }]);
});

test("old transcripts that were merely touched do not displace the session in use", async () => {
  const home = new Home();
  const tenMinutesAgo = Date.now() - 600_000;
  const live = Object.assign(new ClaudeLog(home, "live"), { time: tenMinutesAgo }).turn("Fix the cart").save();
  utimesSync(live, tenMinutesAgo / 1000, tenMinutesAgo / 1000);
  for (let old = 0; old < 10; old++)
    Object.assign(new ClaudeLog(home, `old-${old}`), { time: tenMinutesAgo - 86_400_000 })
      .turn("Old work")
      .save();
  expect((await home.look()).session.title).toBe("Fix the cart");
});

test("a session is found by its id, though its project is not the one remembered", () => {
  const home = new Home();
  const path = new ClaudeLog(home, "blog", "/blog").turn("Write a post").save();
  for (const folder of ["", "/elsewhere"])
    expect(home.open().sessions.find("claude-code:blog", folder).source.path).toBe(path);
});

test.each(["backup", "backup/work-claude", "backup/work-claude/projects"])(
  "an extra folder may be %s",
  async (named) => {
    const home = new Home();
    const log = new ClaudeLog(home).turn("Fix the cart");
    const folder = named === "backup" ? "backup/.claude" : "backup/work-claude";
    home.write(log.path.replace(".claude", folder), log.take());
    home.settings({ extraFolders: [`~/${named}`] });
    expect(await home.usage()).toMatchObject({ responses: 1, problems: [] });
    expect((await home.look()).session.title).toBe("Fix the cart");
  },
);

test.each([
  ["codex", "sessions/2027/01/02/rollout-a.jsonl"],
  ["copilot-cli", "session-state/a/events.jsonl"],
  ["pi", "sessions/--shop--/a.jsonl"],
  ["opencode", "opencode.db"],
  ["gemini", "tmp/shop/chats/a.jsonl", ".gemini"],
  ["cursor", "projects/shop/a.jsonl", ".cursor"],
  ["cline", "data/tasks/1/ui_messages.json", ".cline"],
])("an extra folder may be the own folder of %s", (agent, file, name = "work") => {
  const home = new Home();
  home.write(`backup/${name}/${file}`, jsonLines([{}]));
  home.settings({ extraFolders: [`~/backup/${name}`] });
  expect(
    home
      .open()
      .machine.installed()
      .map((at) => at.agent.name),
  ).toEqual([agent]);
});

test("an extra folder with no agent's sessions is named, and its projects are not read", async () => {
  const home = new Home();
  home.write("backup/projects/shop/data.jsonl", "not a transcript\n");
  home.settings({ extraFolders: ["~/backup"] });
  expect((await home.usage()).problems).toMatchObject([
    { message: expect.stringContaining("holds no agent’s sessions") },
  ]);
});
