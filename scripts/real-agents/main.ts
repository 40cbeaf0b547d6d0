// Connects the real Claude Code, Codex and pi, runs each against a scripted model, and checks what reached the model.
import { execFile } from "node:child_process";
import { randomBytes } from "node:crypto";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { promisify } from "node:util";
import type { SessionReport } from "../../src/core/report/report";
import { findNodeWithSqlite, obtainCodeServer } from "../code-server";
import { leaveNetwork, obtainPackages } from "../isolation";
import { run } from "../run";
import { ScriptedModel, type Turn } from "./model";

if (!process.env.LEEWAY_ISOLATED) run("npx tsx scripts/build.ts");
if (!findNodeWithSqlite()) obtainCodeServer();
const modules = obtainPackages("agents", [
  "@anthropic-ai/claude-code@2.1.358",
  "@openai/codex@0.177.4",
  "@earendil-works/pi-coding-agent@1.12.0",
]);
leaveNetwork();

/** pi needs Node 22. */
const node = findNodeWithSqlite() as string;
const secret = `ghp_${randomBytes(18).toString("hex")}`;

/** A home folder with a space in its path. */
class Trial {
  readonly home = mkdtempSync(join(tmpdir(), "leeway trial-"));
  readonly env: Record<string, string> = { HOME: this.home, PATH: "/usr/bin:/bin" };
  readonly model: ScriptedModel;

  constructor(turns: Turn[]) {
    this.model = new ScriptedModel(turns);
    this.write("shop/README.md", "A shop.\n");
    process.on("exit", () => rmSync(this.home, { recursive: true, force: true }));
  }

  write(name: string, content: string): void {
    mkdirSync(dirname(join(this.home, name)), { recursive: true });
    writeFileSync(join(this.home, name), content);
  }

  /** A session in the same folder that was prompted later, and would be taken for the caller by a guess. */
  addDecoy(): void {
    const cwd = join(this.home, "shop");
    const prompt = {
      type: "user",
      cwd,
      timestamp: new Date(Date.now() + 60_000).toISOString(),
      message: { content: "Decoy" },
    };
    this.write(`.claude/projects/${cwd.replace(/[^A-Za-z0-9]/g, "-")}/decoy.jsonl`, `${JSON.stringify(prompt)}\n`);
  }

  async run(program: string, ...args: string[]): Promise<string> {
    const running = promisify(execFile)(program, args, {
      cwd: join(this.home, "shop"),
      env: this.env,
      timeout: 120_000,
    });
    running.child.stdin?.end();
    return (await running).stdout;
  }

  leeway(...args: string[]): Promise<string> {
    return this.run(process.execPath, resolve("dist/cli.js"), ...args);
  }

  /** The first request in which the model saw this text, counted from 0. */
  firstSaw(text: string): number {
    return this.model.requests.findIndex((body) => body.includes(text));
  }
}

function report(claim: string, holds: boolean): void {
  console.log(`${holds ? "ok    " : "FAILED"}  ${claim}`);
  if (!holds) process.exitCode = 1;
}

/** The script is two shell calls, the MCP tool, a brief with a secret, and a reply. */
function reportConnected(label: string, trial: Trial): void {
  const warnings = trial.model.requests[2]?.split("Leeway: NEW SESSION.").length ?? 0;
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
  Object.assign(trial.env, {
    ANTHROPIC_BASE_URL: await trial.model.listen(),
    ANTHROPIC_API_KEY: "scripted",
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
  });
  trial.addDecoy();
  await trial.leeway("connect", "claude-code");
  await trial.run(
    join(modules, ".bin/claude"),
    "-p",
    "Fix the cart",
    "--model",
    "claude-sonnet-4-5",
    "--allowedTools",
    "Bash,mcp__leeway",
  );
  reportConnected("Claude Code", trial);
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
  const provider = `[model_providers.scripted]\nname = "scripted"\nbase_url = "${await trial.model.listen()}/v1"\n`;
  trial.write(".codex/config.toml", `model = "gpt-5.5"\nmodel_provider = "scripted"\n\n${provider}`);
  trial.addDecoy();
  await trial.leeway("connect", "codex");
  // A user trusts the hooks in /hooks. This flag is Codex's own way for a script to do so.
  await trial.run(
    node,
    join(modules, ".bin/codex"),
    "exec",
    "--skip-git-repo-check",
    "--dangerously-bypass-hook-trust",
    "--sandbox",
    "danger-full-access",
    "Fix the cart",
  );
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

async function main(): Promise<void> {
  for (const trial of [claudeCode, codex, pi]) await trial().catch((error) => report(`${trial.name}: ${error}`, false));
}

void main();
