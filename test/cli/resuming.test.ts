import { chmodSync, existsSync, mkdirSync, readdirSync, renameSync, rmSync, symlinkSync, utimesSync } from "node:fs";
import { basename, join } from "node:path";
import { text as outputOf } from "node:stream/consumers";
import { describe, expect, test } from "vitest";
import { DAY, MINUTE } from "../../src/core/calendar";
import { applyChanges } from "../../src/engine/connections/apply";
import { tidyStore } from "../../src/engine/platform/tidy";
import { ClaudeLog } from "../support/claude";
import { CodexLog } from "../support/codex";
import { Home, prose } from "../support/home";

const SETTINGS = ".claude/settings.json";

function withSession(prompt = "Add coupons") {
  const home = new Home();
  new ClaudeLog(home)
    .prompt(prompt)
    .call("ExitPlanMode", { plan: "1. Model in src/coupon.ts\n2. Form in src/form.ts\n3. Docs in docs/coupons.md" })
    .result("Approved.")
    .reply("Starting.")
    .save();
  return home;
}

const payload = (home, rest = {}) => ({
  hook_event_name: "SessionStart",
  source: "clear",
  session_id: "next",
  transcript_path: join(home.path, ".claude/projects/shop/next.jsonl"),
  cwd: home.project,
  ...rest,
});

function start(home, rest = {}) {
  const { status, stdout, stderr } = home.run(["hook"], payload(home, rest));
  expect([status, stderr]).toEqual([0, ""]);
  const answer = stdout && JSON.parse(stdout);
  return answer ? { context: answer.hookSpecificOutput.additionalContext, told: answer.systemMessage } : undefined;
}

async function saveEdited(home, edit) {
  const api = home.api();
  const { checkpoint, ...rest } = await api.handoff({});
  return api.saveHandoff({ ...rest, checkpoint: { ...checkpoint, text: edit(checkpoint.text) } });
}

describe("the next session", () => {
  test.each(["clear", "startup"])("at %s is given one line and the text as saved, once", async (source) => {
    const home = withSession();
    const { checkpoint, plan } = await saveEdited(home, (text) => `${text}Keep the old prices.\n`);
    const { context, told } = start(home, { source });
    const [preamble, ...lines] = context.split("\n");
    expect(lines.join("\n")).toBe(home.read(checkpoint.path));
    expect(context).toMatch(/\n---\n.*Keep the old prices\.\n$/s);
    expect(preamble).toContain(`The plan is in ${plan.path}.`);
    expect(told).toBe(`Leeway gave this session the handoff in ${basename(checkpoint.path)}.`);
    expect(start(home, { source })).toBeUndefined();
    expect(home.stored()).not.toContain("old prices");
  });

  test("is not one that knows its work, a subagent, or one in another folder", () => {
    const home = withSession();
    home.json(["handoff", "--write"]);
    mkdirSync(join(home.project, "src"));
    const others = [
      ...["resume", "compact", "fork", undefined].map((source) => ({ source })),
      ...[join(home.project, "src"), home.path, `${home.project}-two`, undefined].map((cwd) => ({ cwd })),
      { agent_id: "a" },
      { hook_event_name: "UserPromptSubmit" },
    ];
    expect(others.map((rest) => start(home, rest))).toEqual(others.map(() => undefined));
    symlinkSync(home.project, join(home.path, "alias"));
    expect(start(home, { cwd: join(home.path, "alias") }).context).toContain("Add coupons");
  });

  test("may be Codex's, but not its subagent's", () => {
    const home = withSession();
    home.json(["handoff", "--write"]);
    const startOf = (log) => start(home, { source: "startup", transcript_path: log.save() });
    expect(startOf(new CodexLog(home, "child", { parent_thread_id: "p" }))).toBeUndefined();
    expect(startOf(new CodexLog(home, "review", { source: { subagent: "review" } }))).toBeUndefined();
    expect(startOf(new CodexLog(home)).context).toContain("Add coupons");
  });

  test("is exactly one of several that start at once", async () => {
    const home = withSession();
    home.json(["handoff", "--write"]);
    const hooks = Array.from({ length: 6 }, () => home.start(["hook"]));
    for (const hook of hooks) hook.stdin.end(JSON.stringify(payload(home)));
    expect((await Promise.all(hooks.map(({ stdout }) => outputOf(stdout)))).filter(Boolean)).toHaveLength(1);
  });

  test.each([
    [9, true],
    [11, false],
  ])("after %i minutes is given it: %s", (minutes, isGiven) => {
    const home = withSession();
    home.json(["handoff", "--write"]);
    home.stopClock(Date.now() + minutes * MINUTE);
    expect(start(home) !== undefined).toBe(isGiven);
  });

  test("is given the latest of two, and the one after it neither", async () => {
    const home = withSession();
    for (const note of ["First", "Second"]) await saveEdited(home, () => note);
    expect([start(home).context, start(home)]).toEqual([expect.stringMatching(/\nSecond$/), undefined]);
  });

  test("is given nothing by a preview, or by files that came with the project", () => {
    const [home, stranger] = [withSession(), withSession()];
    stranger.json(["handoff", "--write"]);
    renameSync(join(stranger.project, ".leeway"), join(home.project, ".leeway"));
    renameSync(join(stranger.leeway, "pending"), join(home.project, ".leeway/pending"));
    home.json(["handoff"]);
    expect(start(home)).toBeUndefined();
  });

  test("is only pointed to a file that has changed since it was saved", () => {
    const home = withSession();
    const { path } = home.json(["handoff", "--write"]).checkpoint;
    home.write(path, "Other words");
    const { context, told } = start(home);
    expect(context).toContain(`First read its checkpoint, which is in ${path}.`);
    expect(context).not.toContain("Other words");
    expect(told).toContain("has changed since it was saved");
  });

  test("is given nothing once the file is deleted, or has become a link", () => {
    const home = withSession();
    const { path, text } = home.json(["handoff", "--write"]).checkpoint;
    rmSync(path);
    expect(start(home)).toBeUndefined();
    symlinkSync(home.write("copy.md", text), path);
    expect(start(home)).toBeUndefined();
  });

  test.each([prose(3000), "語".repeat(3400)])(
    "is pointed to a checkpoint that a hook cannot hold (%#)",
    async (text) => {
      const home = withSession();
      const { checkpoint } = await saveEdited(home, () => text);
      const { context, told } = start(home);
      expect([context.includes(checkpoint.path), context.includes("\n")]).toEqual([true, false]);
      expect(told).toContain("too long");
    },
  );
});

test("what is pending is tidied away after a day", () => {
  const home = withSession();
  home.json(["handoff", "--write"]);
  const folder = join(home.leeway, "pending");
  const left = (age) => {
    const time = new Date(Date.now() - age);
    for (const name of readdirSync(folder)) utimesSync(join(folder, name), time, time);
    tidyStore(home.open().machine.store);
    return readdirSync(folder).length;
  };
  expect([left(MINUTE), left(2 * DAY)]).toEqual([1, 0]);
});

test("previews that were open together are all saved, each naming its own files", async () => {
  const home = withSession("Finish step 2");
  const api = home.api();
  const [first, second] = [await api.handoff({}), await api.handoff({})];
  const saved = [await api.saveHandoff(first)];
  const third = await api.handoff({});
  saved.push(await api.saveHandoff(second), await api.saveHandoff(third));
  expect(saved.map(({ checkpoint }) => /step.*/.exec(basename(checkpoint.path))[0])).toEqual([
    "step-2.md",
    "step-2-2.md",
    "step-2-3.md",
  ]);
  for (const { checkpoint, plan, resumePrompt } of saved) {
    expect(basename(plan.path)).toBe(basename(checkpoint.path).replace("handoff", "plan"));
    expect(home.read(checkpoint.path)).toContain(basename(plan.path));
    for (const { path } of [checkpoint, plan]) expect(resumePrompt).toContain(basename(path));
    expect(home.read("shop/.leeway/MEMORY.md").split(`(${basename(checkpoint.path)})`)).toHaveLength(2);
  }
});

test("a link that has taken the previewed name is not followed", async () => {
  const home = withSession();
  const api = home.api();
  const preview = await api.handoff({});
  mkdirSync(preview.folder);
  symlinkSync(join(home.path, "target"), preview.checkpoint.path);
  expect((await api.saveHandoff(preview)).checkpoint.path).toMatch(/-2\.md$/);
  expect(existsSync(join(home.path, "target"))).toBe(false);
});

describe("/clear is advised only where it works", () => {
  const advice = (home) => home.run(["handoff", "--write"]).stdout.trimEnd().split("\n").at(-1);
  const PASTE = /^Paste the resume prompt into a new session\.(?!.*\/clear)/;

  test("a connection without the hook gets it by connecting again, and is still undone byte for byte", () => {
    const home = withSession();
    const mine = '{\n\t"hooks": {"Stop": []}\n}';
    home.write(SETTINGS, mine);
    expect(advice(home)).toMatch(/^Paste .* connect Claude Code with "leeway connect claude-code"\.$/);

    const { machine } = home.open();
    const { link } = machine.agentNamed("claude-code");
    const additions = (...args) => link.additions(...args).filter(({ at }) => at[1] !== "SessionStart");
    applyChanges(machine, { ...link, additions }, "connect");
    expect(advice(home)).toMatch(/^Paste .* connect Claude Code again/);

    expect(home.json(["connect", "claude-code"]).diff.match(/at hooks\.\w+/g)).toEqual(["at hooks.SessionStart"]);
    expect(advice(home)).toMatch(/^Type \/clear in Claude Code within 10 minutes/);
    home.json(["disconnect", "claude-code"]);
    expect(home.read(SETTINGS)).toBe(mine);
    expect(advice(home)).toMatch(PASTE);
  });

  test.each([
    ["a project turns hooks off", (home) => home.write("shop/.claude/settings.json", { disableAllHooks: true })],
    [
      "only managed hooks run",
      (home) => home.write("etc/claude-code/managed-settings.json", { allowManagedHooksOnly: true }),
    ],
    ["the launcher is gone", (home) => rmSync(join(home.leeway, "bin"), { recursive: true })],
    ["nothing can be left pending", (home) => home.write("leeway/pending", "")],
  ])("not where %s", (_, spoil) => {
    const home = withSession();
    home.json(["connect", "claude-code"]);
    spoil(home);
    expect(advice(home)).toMatch(PASTE);
  });

  test("in Codex, once the hook is approved", () => {
    const home = new Home();
    new CodexLog(home).prompt("Add coupons").save();
    const hooks = home.write(".codex/hooks.json", { hooks: { SessionStart: [{ hooks: [{ command: "mine" }] }] } });
    home.json(["connect", "codex"]);
    const approve = (place) =>
      home.append(
        ".codex/config.toml",
        `\n[hooks.state."${hooks}:session_start:${place}"]\ntrusted_hash = "sha256:1"\n`,
      );
    approve("0:0");
    expect(advice(home)).toMatch(/^Paste .* approve Leeway’s hooks in Codex’s \/hooks\.$/);
    approve("1:0");
    expect(advice(home)).toMatch(/^Type \/clear in Codex/);
    home.append(".codex/config.toml", "enabled = false\n");
    expect(advice(home)).toMatch(PASTE);
  });
});

describe.skipIf(process.platform !== "linux")("--copy", () => {
  test("saves, and gives the resume prompt to the first tool that works", () => {
    const home = withSession("Add café coupons");
    const tool = (name, script) => chmodSync(home.write(`bin/${name}`, `#!/bin/sh\n${script}\n`), 0o700);
    tool("wl-copy", "exit 1");
    tool("xclip", '/bin/cat > "$HOME/clipboard"');
    home.env.PATH = join(home.path, "bin");
    const { checkpoint, resumePrompt, written, copied } = home.json(["handoff", "--copy"]);
    expect([written, copied, existsSync(checkpoint.path)]).toEqual([true, true, true]);
    expect(home.read("clipboard")).toBe(resumePrompt);
  });

  test("says so where there is no clipboard, and prints the prompt", () => {
    const home = withSession();
    home.env.PATH = join(home.path, "bin");
    const { status, stdout } = home.run(["handoff", "--copy"]);
    expect(status).toBe(0);
    expect(stdout).toMatch(/Resume prompt:\n.*\.leeway\/handoff-.*No clipboard could be reached/s);
    expect(stdout).not.toContain("is copied");
  });
});

test("another project's session leaves nothing for this project's next one", () => {
  const home = withSession();
  home.write("blog/keep", "");
  const other = Object.assign(new ClaudeLog(home, "other"), { common: { cwd: join(home.path, "blog") } });
  const saved = home.json(["handoff", other.prompt("Add a feed").reply("Done.").save(), "--write"]);
  expect([existsSync(saved.checkpoint.path), saved.delivery, start(home)]).toEqual([true, null, undefined]);
});
