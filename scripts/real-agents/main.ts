// Runs the real agents against a scripted model, and checks what reached the model and what Leeway read.
// Arguments name the trials to run; without any, all run.
import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { SessionReport } from "../../src/core/report/report";
import { leaveNetwork, obtainPackages } from "../isolation";
import { run } from "../run";
import { coldPrompts } from "./cold-prompts";
import { claudeHandoff, codexHandoff } from "./handoffs";
import { checkDefaultPrices } from "./prices";
import { obtainAgents } from "./releases";
import { report, skipClaudeWelcome, startClaude, startCodex, Trial } from "./trial";

if (!process.env.LEEWAY_ISOLATED) run("npx tsx scripts/build.ts");
const modules = obtainAgents();
const copilotModules = obtainPackages("copilot", ["@github/copilot@1.0.102"]);
const wanted = process.argv.slice(2);
// It installs older releases, so it starts while there is still a network.
if (!process.env.LEEWAY_ISOLATED && (!wanted.length || wanted.includes("windows")))
  run("npx tsx scripts/real-agents/windows.ts");
leaveNetwork();

const node = process.execPath;
const programs = { modules, node };
const secret = `ghp_${randomBytes(18).toString("hex")}`;

/** The script is two shell calls, the MCP tool, a brief with a secret, and a reply. */
function reportConnected(label: string, trial: Trial): void {
  const warnings = trial.model.requests[2]?.split("Leeway: COMPACT OR RESTART AFTER THIS TURN.").length ?? 0;
  report(`${label}: the warning reaches the model, once`, warnings === 2);
  report(`${label}: the MCP tool answers for the calling session`, trial.firstSaw("Session: Fix the cart") === 3);
  report(
    `${label}: a brief with a secret is not dispatched unasked`,
    trial.firstSaw("this brief holds a secret") === 4,
  );
}

async function claudeCode(): Promise<void> {
  const calls = [
    { name: "Bash", input: { command: "sleep 1" } },
    { name: "Bash", input: { command: "sleep 1" } },
    { name: "mcp__leeway__check_budget", input: {} },
    { name: "Agent", input: { description: "Deploy", prompt: `Deploy with ${secret}` } },
    undefined,
  ];
  const trial = new Trial(calls.map((call) => ({ inputTokens: 140_000, call })));
  trial.addDecoy();
  const claude = await startClaude(trial, programs);
  await claude("Fix the cart", "--model", "claude-sonnet-4-5", "--allowedTools", "Bash,mcp__leeway");
  reportConnected("Claude Code", trial);
}

/** Only the status line shows what the flag did, and it runs only in a terminal, which `script` provides. */
async function claudeCodeFlag(): Promise<void> {
  const trial = new Trial([{ inputTokens: 60_000 }]);
  skipClaudeWelcome(trial);
  await startClaude(trial, programs);
  const command = `timeout --foreground 20 "${join(modules, ".bin/claude")}" Fix --model claude-opus-4-8 --autocompact 150k`;
  await trial.run("sh", "-c", `sleep 20 | script -qc '${command}' /dev/null`);
  const { context } = JSON.parse(await trial.leeway("check", "--json"));
  report(`Claude Code: --autocompact 150k gives a window of ${context.window}`, context.window === 150_000);
}

async function codex(): Promise<void> {
  const calls = [
    { name: "exec_command", input: { cmd: "sleep 1" } },
    { name: "exec_command", input: { cmd: "sleep 1" } },
    { namespace: "mcp__leeway", name: "check_budget", input: {} },
    { namespace: "multi_agent_v1", name: "spawn_agent", input: { message: `Deploy with ${secret}` } },
    undefined,
  ];
  const trial = new Trial(calls.map((call, index) => ({ inputTokens: 190_000 + index, call })));
  trial.addDecoy();
  await (await startCodex(trial, programs))("Fix the cart");
  reportConnected("Codex", trial);
}

async function pi(): Promise<void> {
  const pausesMs = [...Array(100).fill(20), 1500, ...Array(200).fill(10)];
  const trial = new Trial([
    { inputTokens: 2000, call: { name: "bash", input: { command: "true" } } },
    { inputTokens: 2100, pausesMs },
  ]);
  trial.write(
    ".pi/agent/models.json",
    JSON.stringify({ providers: { anthropic: { baseUrl: await trial.model.listen() } } }),
  );
  Object.assign(trial.env, { ANTHROPIC_API_KEY: "scripted", PI_OFFLINE: "1" });
  await trial.leeway("connect", "pi");

  const speed = async (): Promise<SessionReport["throughput"] | undefined> =>
    JSON.parse(await trial.leeway("report", "--json").catch(() => "{}")).throughput;
  let isRunning = true;
  const running = trial
    .run(node, join(modules, ".bin/pi"), "-p", "--model", "anthropic/claude-sonnet-4-5", "Fix the cart")
    .finally(() => {
      isRunning = false;
    });
  const rates = new Set<number>();
  while (isRunning) rates.add(Math.round((await speed())?.combinedLive ?? 0));
  await running;
  rates.delete(0);

  // 301 tokens in 4 seconds of streaming, or in 5.5 with the stall.
  const final = (await speed())?.measurements.at(-1)?.tokensPerSecond ?? 0;
  report(`pi: the live rate moves during the stream (${[...rates].join(", ")} tok/s)`, rates.size >= 3);
  report(
    `pi: the stall is gated out (${final.toFixed(1)} tok/s; the script's pace is 75, or 55 with the stall)`,
    final > 65 && final < 80,
  );
}

const cold = (): Promise<void> => coldPrompts(programs);

const handoffInClaude = (): Promise<void> => claudeHandoff(programs);
/** A slash command is a prompt, and a session that writes without one must not take the view. */
async function sideBySide(): Promise<void> {
  const trial = new Trial(Array.from({ length: 6 }, () => ({ inputTokens: 30_000 })));
  trial.write("shop/.claude/commands/tidy.md", "Tidy up $ARGUMENTS.");
  const [claude, codex] = [await startClaude(trial, programs), await startCodex(trial, programs)];
  const shown = async (): Promise<string> => {
    const { agent, title } = JSON.parse(await trial.leeway("check", "--json")).session;
    return `${agent}: ${title}`;
  };
  await codex("Write the docs");
  await claude("/tidy the cart");
  report(
    "A session begun with a slash command is shown, by that title",
    (await shown()) === "Claude Code: /tidy the cart",
  );
  await codex("resume", "--last", "Add an index");
  report("The next prompt to Codex takes the view back", (await shown()) === "Codex: Write the docs");
  const { sessions } = JSON.parse(await trial.leeway("sessions", "--json"));
  report("Both are listed", sessions.length === 2);
}

const handoffInCodex = (): Promise<void> => codexHandoff(programs);

const prices = (): Promise<void> =>
  checkDefaultPrices({ newTrial: (turns) => new Trial(turns), node, modules, report });

/** Returns a way to give Copilot CLI one prompt. */
async function startCopilot(
  trial: Trial,
  env: Record<string, string>,
): Promise<(...args: string[]) => Promise<string>> {
  Object.assign(trial.env, {
    COPILOT_OFFLINE: "true",
    COPILOT_PROVIDER_TYPE: "anthropic",
    COPILOT_PROVIDER_BASE_URL: await trial.model.listen(),
    COPILOT_PROVIDER_API_KEY: "scripted",
    ...env,
  });
  return (...args) =>
    trial.run(node, join(copilotModules, ".bin/copilot"), "--allow-all-tools", "--allow-all-paths", ...args);
}

async function copilotSpend(): Promise<void> {
  const task = {
    name: "look",
    description: "Look",
    prompt: "Look around",
    agent_type: "general-purpose",
    mode: "sync",
  };
  const command = `sleep 2; "${node}" "${resolve("dist/cli.js")}" usage --json > ../midway.json`;
  const trial = new Trial([
    { inputTokens: 20_000, cachedTokens: 7000, call: { name: "task", input: task } },
    { inputTokens: 5000 },
    { inputTokens: 21_000, call: { name: "bash", input: { command, description: "Ask Leeway" } } },
    { inputTokens: 22_000 },
    { inputTokens: 23_000 },
    { inputTokens: 24_000 },
  ]);
  const copilot = await startCopilot(trial, { COPILOT_MODEL: "claude-sonnet-4.5" });
  const reportUsage = (when: string, json: string, input: number, calls: number): void => {
    const { totals, responses } = JSON.parse(json);
    const isServed = isDeepStrictEqual(totals, { input, cacheRead: 7000, cacheWrite: 0, output: calls });
    report(
      `Copilot CLI: usage ${when} is what was served (${JSON.stringify(totals)})`,
      isServed && responses === calls,
    );
  };

  await copilot("-p", "Fix the cart");
  reportUsage("in the middle of a run", readFileSync(join(trial.home, "midway.json"), "utf8"), 46_000, 3);
  const [route] = JSON.parse(await trial.leeway("report", "--json")).routes;
  report("Copilot CLI: a subagent has its own usage", route?.usage?.input === 5000);
  await copilot("--continue", "-p", "Go on");
  await copilot("--continue", "-p", "/compact");
  reportUsage("after a resume and a compaction", await trial.leeway("usage", "--json"), 115_000, 6);
}

/** The window is compared with the limit that Copilot CLI states when it compacts, which is after Leeway has answered. */
async function copilotWindows(): Promise<void> {
  const grid: Record<string, string>[] = [
    { COPILOT_MODEL: "claude-sonnet-4.5" },
    { COPILOT_MODEL: "claude-sonnet-5" },
    { COPILOT_MODEL: "gpt-5.4", COPILOT_PROVIDER_TYPE: "openai", COPILOT_PROVIDER_WIRE_API: "responses" },
    { COPILOT_MODEL: "house-model", COPILOT_PROVIDER_MAX_PROMPT_TOKENS: "90000" },
  ];
  for (const env of grid) {
    const trial = new Trial([{ inputTokens: 30_000 }]);
    const copilot = await startCopilot(trial, env);
    await copilot("-p", "Fix the cart");
    const { context } = JSON.parse(await trial.leeway("check", "--json"));
    await copilot("--continue", "-p", "/compact");
    const stated = await trial.run("grep", "-rhoE", '"tokenLimit":[0-9]+', "../.copilot/session-state");
    const own = Number(/\d+/.exec(stated)?.[0]);
    report(
      `Copilot CLI: ${env.COPILOT_MODEL} has ${context.tokens} of ${context.window} (its own limit is ${own})`,
      context.tokens === 30_001 && context.window === own,
    );
  }
}

/** A script can rewind only through the SDK, which Copilot CLI unpacks into its cache. */
async function copilotRewind(): Promise<void> {
  const trial = new Trial([30_000, 110_000].map((inputTokens) => ({ inputTokens })));
  await (await startCopilot(trial, { COPILOT_MODEL: "claude-sonnet-4.5" }))("--version");
  const sdk = await trial.run("find", "../.cache", "-path", "*/copilot-sdk/index.js");
  trial.write(
    "shop/rewind.mjs",
    `import { approveAll, CopilotClient, RuntimeConnection } from ${JSON.stringify(sdk.trim())};
    const { COPILOT_MODEL: model, COPILOT_PROVIDER_BASE_URL: baseUrl } = process.env;
    const connection = RuntimeConnection.forStdio({ path: process.argv[2] });
    const client = new CopilotClient({ connection, useLoggedInUser: false });
    const provider = { type: "anthropic", baseUrl, apiKey: "scripted" };
    const session = await client.createSession({ model, provider, onPermissionRequest: approveAll });
    for (const prompt of ["Fix the cart", "Rewrite it"]) await session.sendAndWait({ prompt });
    const { points } = await session.rpc.history.listRewindPoints();
    await session.rpc.history.rewind({ eventId: points.at(-1).eventId, mode: "conversation" });
    await new Promise((resolve) => setTimeout(resolve, 3000));
    await client.stop();`,
  );
  await trial.run(node, "rewind.mjs", join(copilotModules, "@github/copilot/npm-loader.js"));
  const ask = async (command: string) => JSON.parse(await trial.run(node, resolve("dist/cli.js"), command, "--json"));
  const [{ context }, { totals }] = [await ask("check"), await ask("usage")];
  report(`Copilot CLI: a rewind lowers the gauge to ${context.tokens}`, context.tokens === 30_001);
  report("Copilot CLI: spend that a rewind cut from the log makes the total a lower bound", totals.lowerBound === true);
}

async function main(): Promise<void> {
  for (const trial of [
    claudeCode,
    claudeCodeFlag,
    codex,
    cold,
    handoffInClaude,
    handoffInCodex,
    sideBySide,
    pi,
    copilotSpend,
    copilotWindows,
    copilotRewind,
    prices,
  ])
    if (!wanted.length || wanted.some((name) => trial.name.startsWith(name)))
      await trial().catch((error) => report(`${trial.name}: ${error}`, false));
}

void main();
