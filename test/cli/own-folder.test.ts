import { existsSync, readdirSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { ClaudeLog } from "../support/claude";
import { Home, jsonLines, usage } from "../support/home";
import { TOKEN } from "../support/secrets";
import { canMount, smallDisk } from "../support/small-disk";

const OLDER_BUILD = "cache/0.1.0-5bd16a43";

function session(context = 140_000) {
  const home = new Home();
  const log = new ClaudeLog(home).turn("Tell Bob that he is being laid off", context);
  const payload = { session_id: log.id, transcript_path: log.save(), cwd: home.project };
  return { home, log, payload, hook: { ...payload, hook_event_name: "PostToolUse" } };
}

test.each([
  ["zeroed in part", (bytes) => bytes.fill(0, 8192, 12_288)],
  ["changed in one bit", (bytes) => bytes.fill(bytes[20_000] ^ 1, 20_000, 20_001)],
  ["cut short", (bytes) => bytes.subarray(0, 30_000)],
  ["emptied", () => ""],
])("compiled code that is %s is made again", (_, spoil) => {
  const { home, payload } = session();
  const { stdout } = home.run(["statusline"], payload);
  const name = readdirSync(home.leeway, { recursive: true }).find((each) => /cli-main.*\.code$/.test(each));
  const path = join(home.leeway, name);
  const spoiled = Buffer.from(spoil(readFileSync(path)));
  writeFileSync(path, spoiled);
  expect(home.run(["statusline"], payload)).toMatchObject({ status: 0, stdout, stderr: "" });
  expect(readFileSync(path).equals(spoiled)).toBe(false);
});

describe.skipIf(!canMount)("when the folder cannot be written", () => {
  test.each(["fill", "makeReadOnly"])("(%s) no agent is nagged or held, and the status line prints", async (spoil) => {
    const { home, payload, hook } = session();
    const disk = await smallDisk(home, home.leeway);
    disk[spoil]();
    const dispatch = { ...hook, turn_id: "t", hook_event_name: "PreToolUse", tool_name: "spawn_agent" };
    for (const call of [hook, { ...dispatch, tool_input: { message: TOKEN } }]) {
      const answers = [1, 2, 3].map(() => disk.run(["hook"], call));
      expect(answers.slice(1)).toMatchObject([{ status: 0, stdout: "" }, { stdout: "" }]);
    }
    const rate_limits = { five_hour: { used_percentage: 41, resets_at: Date.now() / 1000 + 3600 } };
    const revealed = { rate_limits, context_window: { context_window_size: 1_000_000 } };
    expect(disk.run(["statusline"], { ...payload, ...revealed }).stdout).toContain(" 14% context · 41% of 5 h");
    expect(disk.run(["doctor"]).stdout).toContain("this folder cannot be written");
  });
});

test("a hook stores no word of any prompt, and the session keeps its title", () => {
  const { home, log, hook } = session();
  log.prompt("Then sell the company").edit("a.ts").reply("Done.").prompt("And hide the ledgers").edit("b.ts").save();
  home.run(["hook"], hook);
  expect(home.json(["check"]).session.title).toBe("Tell Bob that he is being laid off");
  expect(home.stored()).not.toMatch(/Bob|company|ledgers/);
});

describe("what is a month old is removed", () => {
  const age = (path) => {
    utimesSync(path, new Date(Date.now() - 31 * 86_400_000), new Date(Date.now() - 31 * 86_400_000));
    return path;
  };
  const spend = jsonLines([{ kind: "response", time: 1e12, key: "k", model: "m", usage: usage(1, 0, 0, 9) }]);

  test.each(["hook", "check", "usage"])("by %s", (command) => {
    const { home, hook } = session();
    const names = [`${OLDER_BUILD}/summary.json`, "notified/1x-2y", "observed/pi/a.jsonl", "ledger/v2/a.jsonl.1.tmp"];
    const old = [...names.map((name) => age(home.write(`leeway/${name}`, ""))), age(join(home.leeway, OLDER_BUILD))];
    const recent = home.write("leeway/observed/pi/b.jsonl", "{}");
    home.run([command], hook);
    expect([...old, recent].filter(existsSync)).toEqual([recent]);
  });

  test("but nothing of the user's, where the folder is shared", () => {
    const home = new Home();
    const names = ["cache/thesis.json", "cache/pip/session-a-b.json", "notified/my-notes", "observed/birds/log.txt"];
    const own = [...names, "observed/a.tmp", `${OLDER_BUILD}/notes.txt`].map((name) =>
      age(home.write(`leeway/${name}`, "mine")),
    );
    for (const folder of ["cache/pip", OLDER_BUILD]) age(join(home.leeway, folder));
    home.run(["usage"]);
    expect(own.filter(existsSync)).toEqual(own);
  });

  test("but observed spend only once the ledger has it", () => {
    const home = new Home();
    const path = age(home.write("leeway/observed/cursor/chat.jsonl", spend));
    home.run(["check"]);
    expect(existsSync(path)).toBe(true);
    home.run(["usage"]);
    expect([existsSync(path), home.json(["usage"]).totals.output]).toEqual([false, 9]);
  });
});

test("the words that another build cached are removed at once", () => {
  const { home, hook } = session();
  const names = ["summary.json", "session-1x-2y.json", "session-1x-2y.json.77.tmp", "titles.json"];
  for (const name of names) home.write(`leeway/${OLDER_BUILD}/${name}`, "{}");
  home.run(["hook"], hook);
  expect(readdirSync(join(home.leeway, OLDER_BUILD))).toEqual(["summary.json"]);
});

test("a cache is refused whichever byte of it is changed or lost", () => {
  const { store } = new Home().open().machine;
  for (const title of ["", "é", "abc", "abcde"]) {
    store.writeCache("titles", { title, count: 1234 });
    expect(store.readCache("titles")).toEqual({ title, count: 1234 });
    const bytes = readFileSync(store.cachePath("titles"));
    for (const [at, byte] of bytes.entries())
      for (const spoiled of [Buffer.from(bytes).fill(byte ^ 1, at, at + 1), bytes.subarray(0, at)]) {
        writeFileSync(store.cachePath("titles"), spoiled);
        expect(store.readCache("titles")).toBeUndefined();
      }
  }
});

test("in the default folder, which nobody shares, old caches and claims of any name go", () => {
  const home = new Home();
  delete home.env.LEEWAY_HOME;
  const folder = home.open().machine.store.folder;
  const paths = ["cache/old/summary.json", "notified/old"].map((name) => home.write(`${folder}/${name}`, "{}"));
  for (const path of paths) utimesSync(path, 1, 1);
  home.run(["usage"]);
  expect(paths.filter((path) => existsSync(path))).toEqual([]);
});
