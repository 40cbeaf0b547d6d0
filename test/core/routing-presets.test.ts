import { utimesSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { agentNamed } from "../../src/agents";
import { ClaudeLog } from "../support/claude";
import { Home } from "../support/home";

const [HAIKU, OPUS] = ["claude-haiku-4-5", "claude-opus-4-5"];
const LOW = { uncertainty: "low", errorCost: "low", contextComplexity: "low", verifiable: true };
const LIGHT = { ...LOW, sideEffects: false };
const EDIT = { ...LOW, sideEffects: true };

const define = (home, name, fields) => home.write(`shop/.claude/agents/${name}.md`, `---\n${fields}\n---\n`);
const route = (home, task, host = undefined) => home.api().route({ request: { task, host } });
const session = (home) => Object.assign(new ClaudeLog(home), { model: OPUS }).turn("Fix the cart");

describe("a definition that was edited after the dispatch", () => {
  test.each(["model: opus", "model: haiku", "description: No model"])("proves nothing, with %j", async (fields) => {
    const home = new Home();
    session(home).delegate({ subagent_type: "scout" }, OPUS).save();
    define(home, "scout", fields);
    expect((await home.look()).routes).toMatchObject([
      { verification: "unverified", requestedModel: null, cause: "the definition of scout has changed since" },
    ]);
  });

  test("does not matter to a call that named its model", async () => {
    const home = new Home();
    session(home).delegate({ subagent_type: "scout", model: "haiku" }, OPUS).save();
    define(home, "scout", "model: opus");
    expect((await home.look()).routes).toMatchObject([{ verification: "mismatch" }]);
  });
});

test("a definition that is older than the dispatch shows a mismatch", async () => {
  const home = new Home();
  utimesSync(define(home, "scout", "model: haiku"), 1, 1);
  session(home).delegate({ subagent_type: "scout" }, OPUS).save();
  expect((await home.look()).routes).toMatchObject([{ verification: "mismatch", requestedModel: "haiku" }]);
});

describe("with no routing.models", () => {
  test("a light task goes to a model that has run a subtask, and a harder one stays", async () => {
    const home = new Home();
    session(home).delegate({}, HAIKU).save();
    expect(await route(home, LIGHT)).toMatchObject({ model: HAIKU, mode: "EXPLICIT", probeFirst: false });
    expect(await route(home, { judgement: true })).toMatchObject({ model: OPUS, check: "main-agent" });
  });

  test("a session of one model has no choice to offer", async () => {
    const home = new Home();
    session(home).save();
    expect(await route(home, LIGHT)).toMatchObject({ model: OPUS, mode: "INHERIT_ONLY" });
  });
});

describe("a preset with no edit tool", () => {
  const candidates = [
    { id: "small", tier: "standard", preset: "reviewer" },
    { id: "large", tier: "deep", preset: "builder" },
  ];
  function withReviewer() {
    const home = new Home();
    define(home, "reviewer", "model: small\ntools: Read, Grep, Bash");
    session(home).save();
    return home;
  }

  test.each([
    [LIGHT, "reviewer"],
    [EDIT, "builder"],
    [LOW, "builder"],
  ])("leaves %j to the %s", async (task, preset) => {
    expect((await route(withReviewer(), task, { candidates })).preset).toBe(preset);
  });

  test("gets no edit even as the only preset", async () => {
    const home = withReviewer();
    expect(await route(home, EDIT)).toMatchObject({ model: OPUS, preset: undefined });
    expect((await route(home, EDIT, { mode: "PRESET" })).action).toBe("escalate");
  });

  test.each([
    ["description: Any tool", false],
    ["tools: Read, Edit", false],
    ["tools: Read, TodoWrite, mcp__notes__edit", true],
    ["tools:\n- read_file\n- write_file", false],
    ["tools:\n  - read_file", true],
    ["tools: ['*']", false],
    ["tools: []", true],
    ["disallowedTools: Write, Edit", true],
    ["permissionMode: plan", true],
    ["readonly: true", true],
    ["tools:\n  bash: false", false],
    ["tools:\n  write: false\n  edit: false", true],
    ["permission:\n  edit: deny", true],
  ])("is told by %j: %s", (fields, readOnly) => {
    const home = new Home();
    define(home, "any", fields);
    expect(agentNamed("claude-code").presets(home.open().machine.homes[0], [home.project])).toMatchObject([
      { readOnly },
    ]);
  });
});
