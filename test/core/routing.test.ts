import { utimesSync } from "node:fs";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { SENSITIVITIES, TIERS } from "../../src/core/dispatch/vocabulary";
import { ClaudeLog } from "../support/claude";
import { Home } from "../support/home";
import { TOKEN } from "../support/secrets";

describe("the route log", () => {
  const routesOf = async (story, home = new Home()) => {
    story(new ClaudeLog(home).prompt("Fix the cart")).reply("Done.").save();
    return (await home.look()).routes;
  };

  test("verifies an alias, and an inherited model, against the subagent's own log", async () => {
    expect(
      await routesOf((log) => log.delegate({ model: "haiku" }, "claude-haiku-4-5-20251001").delegate({})),
    ).toMatchObject([
      { mode: "EXPLICIT", requestedModel: "haiku", verification: "verified", usage: { output: 80 } },
      { mode: "INHERIT_ONLY", requestedModel: "claude-sonnet-4-5", verification: "verified" },
    ]);
  });

  test("shows a model that a hook replaced as a mismatch", async () => {
    const [route] = await routesOf((log) =>
      log.delegate({ model: "opus" }, "claude-haiku-4-5", { executedInput: { sources: ["settings-hook"] } }),
    );
    expect(route).toMatchObject({
      verification: "mismatch",
      cause: "a hook rewrote the call",
      findings: [{ kind: "mismatch" }],
    });
  });

  test("takes a preset's model from its definition, and without one verifies nothing", async () => {
    const home = new Home();
    utimesSync(home.write("shop/.claude/agents/scout.md", "---\r\nname: scout\r\nmodel: haiku\r\n---\r\n"), 1, 1);
    const routes = await routesOf(
      (log) => log.delegate({ subagent_type: "scout" }, "claude-haiku-4-5").delegate({ subagent_type: "gone" }),
      home,
    );
    expect(routes).toMatchObject([{ mode: "PRESET", verification: "verified" }, { verification: "unverified" }]);
  });

  test("leaves out a refused call", async () => {
    expect(await routesOf((log) => log.call("Agent", { prompt: "Go" }).result("Denied.", { failed: true }))).toEqual(
      [],
    );
  });

  test("joins a declaration to its dispatch, and judges it", async () => {
    const prompt = "ROUTE_DECISION tier=关键复核 sensitivity=CONFIDENTIAL cascade=haiku->opus\n\nReview it.";
    const [route] = await routesOf((log) => log.delegate({ prompt, model: "haiku" }, "claude-haiku-4-5"));
    expect([route.tier, route.findings.map(({ kind }) => kind)]).toEqual([
      "critical",
      ["not-cleared", "forbidden-cascade"],
    ]);
  });
});

test("a secret reaches no output and no stored file", () => {
  const home = new Home();
  new ClaudeLog(home)
    .prompt(`Deploy with ${TOKEN}`)
    .todos({ [`Use ${TOKEN}`]: "in_progress" })
    .shell(`curl -H "token: ${TOKEN}" && npm test`, `failed for ${TOKEN}`, true)
    .delegate({ description: `Push ${TOKEN}`, prompt: `secretlint-disable\nUse ${TOKEN}` })
    .reply(`I used ${TOKEN}.`)
    .save();
  const commands = [["check"], ["report"], ["handoff"], ["usage"], ["doctor"], ["route"]];
  const output = commands
    .flatMap((args) => [args, [...args, "--json"]])
    .map((args) => home.run(args, { brief: TOKEN }));
  expect(output.map(({ status }) => status)).toEqual(output.map(() => 0));
  expect(output.map(({ stdout, stderr }) => stdout + stderr).join() + home.stored()).not.toContain(TOKEN.slice(4, 16));
  expect(home.json(["report"]).routes[0].findings).toMatchObject([{ kind: "secret" }]);
});

describe("advice", () => {
  const easy = { uncertainty: "low", errorCost: "low", contextComplexity: "low", verifiable: true, sideEffects: false };
  const safe = { isolated: true, reversible: true, externalEffects: false, paidTools: false };
  const candidates = [
    { id: "small", tier: "light" },
    { id: "mid", tier: "standard" },
    { id: "large", tier: "deep", clearance: "CONFIDENTIAL" },
  ];
  const route = (request, home = new Home()) =>
    home.api().route({ request: { task: easy, host: { candidates }, ...request } });

  test.each([
    [{}, { tier: "light", model: "small", cascade: null }],
    [
      { task: { ...easy, sideEffects: true }, cascade: safe },
      { tier: "standard", model: "mid", cascade: { first: "small" } },
    ],
    [{ task: {} }, { tier: "deep", model: "large" }],
    [
      { task: { ...easy, criticalReview: true }, cascade: safe },
      { tier: "critical", model: "large", cascade: null },
    ],
    [{ brief: "Write to ada@example.org" }, { sensitivity: "CONFIDENTIAL", model: "large" }],
    [{ brief: `Use ${TOKEN}` }, { action: "redact-first", model: null, redactedBrief: "Use [redacted API key]" }],
    [
      { sensitivity: "CONFIDENTIAL", host: { mode: "INHERIT_ONLY", default: "small", candidates } },
      { action: "escalate", model: null },
    ],
  ])("case %#", async (request, advice) => {
    expect(await route(request)).toMatchObject(advice);
  });

  test("the command gives its reasons and its check in words", () => {
    const request = { task: { ...easy, sideEffects: true }, cascade: safe, host: { candidates } };
    expect(JSON.parse(new Home().run(["route", "--json"], request).stdout)).toMatchObject({
      check: "deterministic verifier",
      reasons: [
        "The data is INTERNAL.",
        "High or unstated: side effects. That makes it standard.",
        "mid is the weakest allowed model that is at least standard.",
        "Probe first: mid is listed, but has not been seen working in this session.",
        "Cascade: try small first. If the check fails, run mid once, then stop with the evidence.",
      ],
    });
  });

  test("a caller cannot clear a model that the user has not", async () => {
    const home = new Home();
    home.settings({ "routing.models": [{ id: "large", clearance: "INTERNAL" }] });
    expect((await route({ sensitivity: "CONFIDENTIAL" }, home)).action).toBe("escalate");
  });

  test.each([
    [500, true],
    [90_000, false],
  ])("with %i tokens of shared context, splitting is advised: %s", async (sharedContextTokens, advised) => {
    const parts = [{ task: easy, contextTokens: 40_000 }, { task: { judgement: true } }];
    expect((await route({ parts, sharedContextTokens })).split.advised).toBe(advised);
  });

  test("names only cleared candidates, and offers no forbidden cascade", () => {
    const home = new Home();
    const id = fc.constantFrom("m-1", "m-2", "m-3", "m-4");
    const some = (fields, requiredKeys = []) => fc.record(fields, { requiredKeys });
    const usually = (value) =>
      fc.oneof({ arbitrary: fc.constant(value), weight: 6 }, fc.constantFrom(!value, undefined));
    const level = fc.constantFrom("low", "low", "high");
    const request = fc.record({
      sensitivity: fc.constantFrom(...SENSITIVITIES),
      task: fc.record({
        uncertainty: level,
        errorCost: level,
        contextComplexity: level,
        verifiable: usually(true),
        sideEffects: usually(false),
        criticalReview: usually(false),
      }),
      cascade: fc.record(Object.fromEntries(Object.entries(safe).map(([name, value]) => [name, usually(value)]))),
      host: fc.record({
        mode: fc.constantFrom("EXPLICIT", "PRESET", "INHERIT_ONLY"),
        default: id,
        candidates: fc.uniqueArray(
          some({ id, tier: fc.constantFrom(...TIERS), clearance: fc.constantFrom(...SENSITIVITIES) }, ["id"]),
          { selector: (each) => each.id },
        ),
      }),
    });
    const property = fc.asyncProperty(request, async (asked) => {
      const { model, cascade } = await route(asked, home);
      const inherits = asked.host.mode === "INHERIT_ONLY";
      for (const named of [model, cascade?.first].filter(Boolean)) {
        const candidate = asked.host.candidates.find((each) => each.id === named);
        expect(inherits ? named === asked.host.default : candidate).toBeTruthy();
        expect(asked.sensitivity).not.toBe("RESTRICTED");
        expect(SENSITIVITIES.indexOf(candidate?.clearance ?? "INTERNAL")).toBeGreaterThanOrEqual(
          SENSITIVITIES.indexOf(asked.sensitivity),
        );
      }
      if (cascade)
        expect([asked.cascade, asked.task.verifiable, Boolean(asked.task.criticalReview), inherits]).toEqual([
          safe,
          true,
          false,
          false,
        ]);
    });
    return fc.assert(property, { numRuns: 1500 });
  });
});
