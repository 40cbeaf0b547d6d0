import { describe, expect, test } from "vitest";
import { taskWithTraits } from "../../src/core/routing/traits";
import { ClaudeLog } from "../support/claude";
import { Home } from "../support/home";

const [SMALL, MID, LARGE] = [
  { id: "small", tier: "light" },
  { id: "mid", tier: "standard" },
  { id: "large", tier: "deep", clearance: "CONFIDENTIAL" },
];
const candidates = [SMALL, MID, LARGE];

const route = (traits, request = { host: { candidates } }, home = new Home()) =>
  home.api().route({ request: { ...taskWithTraits(traits), ...request } });
const reasonsOf = ({ reasons }) => reasons.slice(1).map(({ code, basis, high }) => basis ?? high?.join() ?? code);

test.each([
  [[], "small", "verifier", ["", "weakest-enough", "probe-first"]],
  [["uncertain"], "mid", "verifier", ["uncertainty", "weakest-enough", "probe-first"]],
  [["costly"], "mid", "main-agent", ["errorCost", "weakest-enough", "probe-first"]],
  [["unverifiable", "retryable"], "mid", "reviewer", ["verifiable", "weakest-enough", "probe-first"]],
  [["complex", "changes"], "large", "verifier", ["contextComplexity,sideEffects", "weakest-enough", "probe-first"]],
  [["judgement"], "large", "reviewer", ["judgement", "weakest-enough", "probe-first"]],
  [["critical"], "large", "main-agent", ["critical-review", "all-too-weak", "probe-first", "keep-review"]],
])("a task that is %j goes to %s, and is checked by the %s", async (traits, model, check, reasons) => {
  const advice = await route(traits);
  expect([advice.model, advice.check, reasonsOf(advice)]).toEqual([model, check, reasons]);
});

test("a critical task goes to the strongest model, with no cascade", async () => {
  const host = { candidates: [...candidates, { id: "best", tier: "critical" }] };
  const advice = await route(["critical", "retryable"], { host });
  expect([advice.model, advice.cascade, reasonsOf(advice)[1]]).toEqual(["best", null, "strongest"]);
});

test("a cascade starts one tier down, and never ends on a model that is too weak", async () => {
  const hard = ["uncertain", "complex", "retryable"];
  expect((await route(hard)).cascade.first).toBe("mid");
  const tooWeak = await route(hard, { host: { candidates: [SMALL, MID, { id: "other", tier: "standard" }] } });
  expect(tooWeak).toMatchObject({ model: "mid", cascade: null, check: "main-agent" });
});

test.each([
  ["large", "verifier"],
  ["small", "main-agent"],
])("a host that can only inherit %s gets no probe and no cascade", async (model, check) => {
  const host = { mode: "INHERIT_ONLY", default: model, candidates };
  const advice = await route(["uncertain", "retryable"], { host });
  expect(advice).toMatchObject({ model, check, probeFirst: false, cascade: null });
  expect(reasonsOf(advice)).toEqual(["uncertainty", "inherited"]);
});

describe("sensitive data", () => {
  test.each([
    [{ sensitivity: "RESTRICTED", host: { candidates } }, "redact-first", "restricted"],
    [
      { sensitivity: "RESTRICTED", brief: "Write to ada@shop.test", host: { candidates } },
      "redact-first",
      "restricted",
    ],
    [{ sensitivity: "CONFIDENTIAL", host: { candidates: [MID] } }, "escalate", "none-cleared"],
    [{ host: { mode: "EXPLICIT", candidates: [] } }, "escalate", "none-offered"],
  ])("in %j goes to no model", async (request, action, reason) => {
    const advice = await route([], request);
    expect([advice.action, advice.model, reasonsOf(advice)[1]]).toEqual([action, null, reason]);
  });

  test("is judged by the user's clearance of an inherited model that the host does not list", async () => {
    const home = new Home();
    home.settings({ "routing.models": [{ id: "own", clearance: "PUBLIC" }] });
    const host = { mode: "INHERIT_ONLY", default: "own", candidates };
    expect((await route([], { host }, home)).action).toBe("escalate");
  });

  test("keeps its class in every part of a split", async () => {
    const request = {
      sensitivity: "CONFIDENTIAL",
      host: { candidates },
      parts: [{ role: "scout", ...taskWithTraits([]) }],
    };
    expect((await route([], request)).parts).toMatchObject([
      { role: "scout", tier: "light", sensitivity: "CONFIDENTIAL", model: "large" },
    ]);
  });
});

describe("a split", () => {
  const part = (traits, contextTokens, rest = {}) => ({ ...taskWithTraits(traits), contextTokens, ...rest });
  const splitOf = async (sharedContextTokens, parts) =>
    (await route([], { host: { candidates }, sharedContextTokens, parts })).split;

  test.each([
    [3000, { advised: true, reason: "saves-more", sharedContext: { mid: 6000 } }],
    [4000, { advised: false, reason: "copies-more", sharedContext: { mid: 8000 } }],
  ])("weighs what the lighter parts hold against a copy of %i tokens for each further part", async (shared, split) => {
    const parts = [part(["judgement"], 50_000), part([], 5000), part(["uncertain"], 2000)];
    expect(await splitOf(shared, parts)).toMatchObject({ ...split, saved: { mid: 7000 } });
  });

  test("is not advised while a part cannot be dispatched", async () => {
    const parts = [part([], 5000, { sensitivity: "RESTRICTED" }), part(["judgement"], 5000)];
    expect(await splitOf(100, parts)).toMatchObject({ advised: false, reason: "part-not-dispatched" });
  });
});

describe("with no tiers stated", () => {
  const [MAIN, OTHER] = ["claude-sonnet-4-5", "claude-haiku-4-5"];
  const delegate = (log) => log.delegate({ model: "haiku" }, OTHER);
  const fail = (log) => log.call("Agent", { prompt: "Go", model: "haiku" }).result("Overloaded.", { failed: true });

  function adviceAfter(story, traits) {
    const home = new Home();
    story(new ClaudeLog(home).prompt("Fix the cart")).reply("Done.").save();
    return route(traits, { host: { candidates: [{ id: MAIN }, { id: OTHER }] } }, home);
  }

  test.each([
    ["a light task goes to a model that has run a subtask", delegate, [], OTHER, "other-model"],
    ["a harder one stays with the main model", delegate, ["uncertain"], MAIN, "main-model"],
    ["a model whose last dispatch failed is passed over", (log) => fail(delegate(log)), [], MAIN, "no-stated-tier"],
    ["a model that has worked since it failed is used again", (log) => delegate(fail(log)), [], OTHER, "other-model"],
  ])("%s", async (_, story, traits, model, basis) => {
    const advice = await adviceAfter(story, traits);
    expect([advice.model, reasonsOf(advice).slice(1)]).toEqual([model, [basis]]);
  });
});

test.each([
  [{ sensitivity: "hunter2" }, "sensitivity must be one of PUBLIC, INTERNAL, CONFIDENTIAL, RESTRICTED"],
  [{ task: { verifiable: "hunter2" } }, "task.verifiable must be of type boolean"],
  [{ sharedContextTokens: -1 }, "sharedContextTokens must be at least 0"],
  [{ parts: Array(21).fill({}) }, "parts must be within its limit of 20"],
  [{ host: { candidates: [{ id: "" }] } }, "host.candidates.0.id must be within its limits"],
  [["hunter2"], "the whole must be of type object"],
  [{ colour: 1 }, 'Leeway does not know the key "colour"'],
  [
    Object.fromEntries([..."jklmnpqvwx"].map((key) => [key, 1])),
    'Leeway does not know the keys "j", "k", "l", "m", "n", "p", "q", "v" and 2 more',
  ],
])("bad request %# is refused with its cause, and without its value", async (request, cause) => {
  await expect(new Home().api().route({ request })).rejects.toHaveProperty(
    "message",
    `In the routing request, ${cause}`,
  );
});
