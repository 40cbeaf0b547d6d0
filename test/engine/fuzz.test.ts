// Mutates the project's own fixtures. Whatever comes of it, no reader may crash, and every figure must be a figure.
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { isInputError } from "../../src/core/errors";
import { planInMarkdown } from "../../src/core/plan/markdown";
import { planWaves } from "../../src/core/plan/waves";
import { recogniseFile } from "../../src/engine/sessions/recognise";
import { OWN_FAULT } from "../../src/engine/sources/cursor";
import { parseLine } from "../../src/engine/sources/records";
import { ClaudeLog } from "../support/claude";
import { CodexLog } from "../support/codex";
import { Home, jsonLines } from "../support/home";
import { SAMPLES } from "../support/samples";

const FIXTURES = {
  ...SAMPLES,
  "claude-code"(home) {
    const log = new ClaudeLog(home)
      .prompt("Fix")
      .todos({ A: "in_progress" })
      .read("a.ts", "a")
      .create("plan.md", "1. a.ts")
      .delegate({})
      .compact()
      .reply("Done.");
    return [log.path, log.records];
  },
  codex(home) {
    const log = new CodexLog(home)
      .prompt("Fix")
      .reply("Done.", 1000, 400, 50, { primary: { used_percent: 5, window_minutes: 300, resets_in_seconds: 900 } });
    return [log.path, log.records];
  },
};

const JUNK = [
  null,
  undefined,
  -1,
  0,
  0.5,
  1e9,
  1e14,
  1e308,
  "",
  "x",
  "__proto__",
  "9999-12-31",
  true,
  [],
  [null],
  [[]],
  {},
  { toString: 1 },
];

function slotsOf(value) {
  return value && typeof value === "object"
    ? Object.keys(value).flatMap((key) => [[value, key], ...slotsOf(value[key])])
    : [];
}

const badFigures = (value) =>
  slotsOf(value)
    .filter(([parent, key]) => typeof parent[key] === "number" && !(parent[key] >= 0 && Number.isFinite(parent[key])))
    .map(([, key]) => key);

test.each(Object.keys(FIXTURES))("%s survives any field being replaced", (name) =>
  fc.assert(
    fc.asyncProperty(
      fc.array(fc.tuple(fc.nat(), fc.constantFrom(...JUNK)), { minLength: 1, maxLength: 12, size: "max" }),
      async (mutations) => {
        const home = new Home();
        const [path, fixture] = FIXTURES[name](home);
        const records = JSON.parse(JSON.stringify(fixture));
        const slots = slotsOf(records);
        for (const [at, value] of mutations) Reflect.set(...slots[at % slots.length], value);
        home.write(path, jsonLines(records));
        const { session, ...shown } = await home.look();
        const spent = await home.usage();
        expect([...shown.problems, ...spent.problems].filter(({ message }) => message.includes(OWN_FAULT))).toEqual([]);
        expect(badFigures([shown, spent])).toEqual([]);
        expect(JSON.stringify(shown).replaceAll(home.path, "")).not.toContain("NaN");
      },
    ),
  ),
);

// Random mutations can hide a session from the listing, or miss a field. This gives the reader every single one.
test.each(Object.keys(FIXTURES))("%s's reader crashes on no single replaced field", async (name) => {
  const home = new Home();
  const [path, fixture] = FIXTURES[name](home);
  const { agent, source } = await recogniseFile(home.open().machine, home.write(path, jsonLines(fixture)));
  const format = agent.formats[source.format];
  const records = JSON.parse(JSON.stringify(fixture));
  const read = (usageOnly) => {
    const reading = { source, usageOnly, emit: () => {} };
    const parsed = jsonLines(records).split("\n").map(parseLine).filter(Boolean);
    const state = format.start?.();
    for (const input of format.kind === "journal" ? [parsed] : parsed) {
      if (format.kind === "log") format.read(input, state, reading);
      else format.read(input, reading);
    }
  };
  for (const [parent, key] of slotsOf(records)) {
    const original = parent[key];
    for (const value of JUNK) {
      parent[key] = value;
      expect(() => [false, true].forEach(read), `${key} as ${JSON.stringify(value)}`).not.toThrow();
    }
    parent[key] = original;
  }
});

test("the plan parser gives tasks or names a cause, whatever is spliced into a plan", async () => {
  const plan =
    "---\na: b\n---\n## Tasks\n### Task 1: A\nFiles: src/a.ts\n- [x] Step 1\n### Task 2: B (depends on Task 1)\n```\n1. x\n```\n- [ ] T003 c.ts after T1-T2\n";
  const piece = fc.constantFrom(
    "\n",
    "#",
    "```",
    "- [ ] ",
    "1. ",
    "> ",
    "**",
    "Task 2",
    "depends on 2",
    "999999999",
    "\0",
    "<!--",
    "  ",
    "/",
    "\r",
  );
  const property = fc.property(fc.array(fc.tuple(fc.nat(), fc.nat(12), piece)), (edits) => {
    const text = edits.reduce(
      (all, [at, length, added]) => all.slice(0, at % all.length) + added + all.slice((at % all.length) + length),
      plan,
    );
    const tasks = planInMarkdown(text).tasks;
    expect(tasks.map(({ number }) => number)).toEqual(tasks.map((_, index) => index + 1));
    try {
      planWaves(tasks, 5);
    } catch (error) {
      expect(error).toSatisfy(isInputError);
    }
  });
  await fc.assert(property, { numRuns: 400 });
});
