import { expect, test } from "vitest";
import { ClaudeLog } from "../support/claude";
import { Home } from "../support/home";

const OPUS = "claude-opus-4-8";
const MANAGED = "etc/claude-code/managed-settings";
const sized = (autoCompactWindow) => ({ autoCompactWindow });

async function windowWith(files, home = new Home()) {
  for (const [name, content] of Object.entries(files)) home.write(name, content);
  const log = Object.assign(new ClaudeLog(home), { model: OPUS });
  return (await home.look(log.turn("Fix the cart").save())).context.window;
}

test.each([
  [{ ".json": sized(300_000) }, 300_000],
  [{ ".json": sized(300_000), ".d/10.json": sized(310_000), ".d/9.json": sized(320_000) }, 320_000],
  [{ ".d/.hidden.json": sized(300_000), ".d/notes.txt": sized(310_000) }, 250_000],
  [{ ".json": { modelSettings: { [OPUS]: sized(300_000) } }, ".d/a.json": sized(310_000) }, 300_000],
  [{ ".json": { ...sized(300_000), model: 5 } }, 300_000],
  [{ ".json": { env: { DISABLE_AUTO_COMPACT: "1" } } }, 1_000_000],
])("Claude Code's managed settings %j give %i, where the project asks for 250K", async (managed, window) => {
  const files = Object.fromEntries(Object.entries(managed).map(([ending, content]) => [MANAGED + ending, content]));
  expect(await windowWith({ ...files, "shop/.claude/settings.local.json": sized(250_000) })).toBe(window);
});

test("managed settings apply to a second folder of the user's, but not to another system's home", async () => {
  const [home, other] = [new Home(), new Home()];
  home.write(`${MANAGED}.json`, sized(300_000));
  const log = Object.assign(new ClaudeLog(home), { model: OPUS }).turn("Fix the cart");
  const transcript = log.take();
  home.write(log.path.replace(".claude", "work"), transcript);
  other.write(log.path, transcript);
  const windowIn = async (folder) => {
    home.settings({ extraFolders: [folder] });
    return (await home.look()).context.window;
  };
  expect([await windowIn("~/work"), await windowIn(other.path)]).toEqual([300_000, 400_000]);
});

test.each([
  ['{"autoCompactWindow": 250000, "mod', 150_000],
  ['{"autoCompactWindow": 250000,}', 150_000],
  ['{"autoCompactWindow": 250000 // smaller\n}', 150_000],
  ['{"autoCompactWindow": 250000, "model": null}', 150_000],
  ['{"autoCompactWindow": 250000, "env": []}', 150_000],
  ['{"autoCompactWindow": 250000, "hooks": 5}', 250_000],
  ['\ufeff{"autoCompactWindow": 250000}', 250_000],
])("Claude Code uses all or none of %j", async (text, window) => {
  expect(await windowWith({ "shop/.claude/settings.json": text, ".claude/settings.json": sized(150_000) })).toBe(
    window,
  );
});

const CUT_SHORT = '{\n"key": "hunter2", "mod';
const COMMENT = '{\n// hunter2\n"a": 1}';
const COMMA = '{\n"a": "hunter2",}';

test.each([
  [".claude/settings.json", COMMENT, ""],
  ["shop/.claude/settings.local.json", COMMA, "{}"],
  [`${MANAGED}.d/team.json`, CUT_SHORT, "{}"],
  [".codex/config.toml", '\nkey = "hunter2', 'key = "a"'],
  ["shop/.codex/agents/review.toml", '\nname = "hunter2', 'name = "review"'],
  [".gemini/settings.json", COMMA, COMMENT],
  [".pi/agent/settings.json", COMMENT, "{}"],
  [".selesai/agent/models.json", CUT_SHORT, COMMENT],
  ["shop/opencode.json", CUT_SHORT, COMMA],
])("a refused %s is named with its line and a remedy, until it is mended", async (name, refused, accepted) => {
  const home = new Home();
  const api = home.api();
  const path = home.write(name, refused);
  const { problems } = await api.diagnostics();
  expect(problems).toEqual([
    { path, message: expect.stringContaining("line 2"), remedy: expect.stringContaining("Correct it") },
  ]);
  expect(JSON.stringify(problems)).not.toContain("hunter2");
  home.write(name, accepted);
  expect((await api.diagnostics()).problems).toEqual([]);
});
