import { describe, expect, test } from "vitest";
import { ClaudeLog } from "../support/claude";
import { Home } from "../support/home";
import { TOKEN } from "../support/secrets";

const MODELS = [
  { id: "claude-haiku-4-5", tier: "light" },
  { id: "claude-opus-4-5", tier: "deep", clearance: "CONFIDENTIAL" },
];

async function routesOf(story) {
  const home = new Home();
  home.settings({ "routing.models": MODELS });
  story(new ClaudeLog(home).prompt("Fix the cart")).save();
  return (await home.look()).routes;
}

async function routeWith(declared, model = "claude-opus-4-5", brief = "Look in the cart.") {
  const prompt = `ROUTE_DECISION ${declared}\n\n${brief}`;
  return (await routesOf((log) => log.delegate({ prompt, model: model || undefined }, model || undefined)))[0];
}

const findingsOf = ({ findings }) => findings.map(({ text }) => text);

describe("a declaration", () => {
  test.each([
    ["tier=Deep sensitivity=public.", { tier: "deep", sensitivity: "PUBLIC", cascade: null }],
    ["tier=fast cascade=none", { tier: "light", sensitivity: null, cascade: null }],
    ["tier=light tier=deep", { tier: "light" }],
    ['cascade="haiku → opus"', { tier: null, cascade: { first: "haiku", next: "opus", outcome: null } }],
    [
      '```json\n{"cascade": {"first": "haiku", "then": "opus", "outcome": "passed"}}\n```',
      { cascade: { first: "haiku", next: "opus", outcome: "passed" } },
    ],
  ])("of %s is read", async (declared, route) => {
    expect(await routeWith(declared)).toMatchObject(route);
  });

  test("in a reply goes to the dispatch that it names, or else the next, and lapses at a prompt", async () => {
    const declare = (log, ...all) => log.reply(all.map((each) => `ROUTE_DECISION ${each}`).join("\n\n"));
    const routes = await routesOf((log) => {
      declare(log, "follows", "task=Tax tier=light", "task=Cart tier=deep", "task=Docs tier=standard");
      log.delegate({ description: "cart" }).delegate({ description: "Coupons" });
      return log.prompt("Now the docs").delegate({ description: "Docs" });
    });
    expect(routes.map(({ tier }) => tier)).toEqual(["deep", "light", null]);
  });
});

test.each([
  ["tier=critical sensitivity=CONFIDENTIAL", "claude-opus-4-5", []],
  ["tier=light sensitivity=INTERNAL", "claude-haiku-4-5", []],
  ["tier=critical", "claude-haiku-4-5", ["A critical task ran on claude-haiku-4-5, a light model."]],
  ["sensitivity=CONFIDENTIAL", "claude-haiku-4-5", ["claude-haiku-4-5 is not cleared for CONFIDENTIAL data."]],
  ["sensitivity=RESTRICTED", "claude-opus-4-5", ["claude-opus-4-5 is not cleared for RESTRICTED data."]],
  ["tier=deep escalations=1", "claude-opus-4-5", []],
  ["tier=deep escalations=2", "claude-opus-4-5", ["It was escalated more than once. Stop, and report the evidence."]],
  ["cascade=a->b verifiable=true paid_tools=false", "claude-opus-4-5", []],
  [
    "cascade=a->b reversible=false paid_tools=true",
    "claude-opus-4-5",
    ["A cascade was planned although the task cannot be undone and the task uses paid tools."],
  ],
  ["cascade=a->b", "", ["A cascade was planned although the model is inherited, so a rerun is only a retry."]],
])("%s on “%s” is judged %j", async (declared, model, findings) => {
  expect(findingsOf(await routeWith(declared, model))).toEqual(findings);
});

test.each([
  ["Write to ada@shop.test", "CONFIDENTIAL", []],
  [`Use ${TOKEN}`, "RESTRICTED", ["The brief held a secret: API key."]],
])("what brief %# holds outranks its declared class", async (brief, sensitivity, findings) => {
  const route = await routeWith("sensitivity=PUBLIC", undefined, brief);
  expect([route.sensitivity, findingsOf(route)]).toEqual([sensitivity, findings]);
});

describe("a subagent's status", () => {
  const launch = (log) =>
    log.call("Agent", { prompt: "Go" }).result("Launched.", { toolUseResult: { agentId: "a1", isAsync: true } });
  const notice = "<task-notification><task-id>a1</task-id><result>It is in the tax.</result></task-notification>";

  test.each([
    ["running", "before its result", (log) => log.call("Agent", { prompt: "Go" })],
    ["finished", "after its result", (log) => log.call("Agent", { prompt: "Go" }).result("Found.")],
    ["running", "once it is launched in the background", launch],
    ["finished", "once its notice has come", (log) => launch(log).prompt(notice).shell("ls", "a")],
  ])("is %s %s", async (status, _, story) => {
    expect(await routesOf(story)).toMatchObject([{ status }]);
  });

  test("in the background, comes with the time until its notice", async () => {
    const [route] = await routesOf((log) => launch(log).add({}, 30_000).prompt(notice));
    expect(route).toMatchObject({ background: true, subagentId: "a1", durationMs: 30_020 });
  });
});

describe("what answered", () => {
  /** A subagent's own file, which only its brief ties to a call. */
  function subagent(log, agentId, brief, ...models) {
    const child = new ClaudeLog(log.home, log.id);
    Object.assign(child, { time: log.time, common: { isSidechain: true, agentId } });
    child.path = `${log.folder}/${log.id}/subagents/agent-${agentId}.jsonl`;
    child.prompt(brief);
    for (const model of models) Object.assign(child, { model }).shell("ls", "a");
    child.save();
    return log;
  }

  test("is found by the brief while no result names the subagent", async () => {
    const routes = await routesOf((log) => {
      log.call("Agent", { prompt: "Look at the tax." }).call("Agent", { prompt: "Look at the docs." });
      subagent(log, "a1", "Look at the docs.", "claude-haiku-4-5");
      return subagent(log, "a2", "Look at the tax.", log.model);
    });
    expect(routes).toMatchObject([
      { subagentId: "a2", verification: "verified" },
      { subagentId: "a1", verification: "mismatch" },
    ]);
  });

  test.each([
    [{}, [], "unverified", "the subagent’s own log names no model"],
    [{ subagent_type: "gone" }, ["claude-haiku-4-5"], "unverified", "the definition of gone cannot be read"],
    [{ subagent_type: "gone", model: "haiku" }, ["claude-haiku-4-5"], "verified", null],
    [
      { subagent_type: "Plan" },
      ["claude-haiku-4-5"],
      "unverified",
      "the host picks the model for this kind of subagent",
    ],
    [{ subagent_type: "Plan" }, ["claude-sonnet-4-5"], "verified", null],
    [{ model: "opus" }, ["claude-opus-4-5", "claude-haiku-4-5"], "mismatch", "the model changed during the run"],
  ])("a call of %j, on %j, is %s", async (input, models, verification, cause) => {
    const story = (log) => subagent(log.call("Agent", { prompt: "Go", ...input }), "a1", "Go", ...models);
    expect(await routesOf(story)).toMatchObject([{ verification, cause }]);
  });
});
