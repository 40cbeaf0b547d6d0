// Hand off, then a real /clear.
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Turn } from "./model";
import { Terminal } from "./terminal";
import { type Programs, type Prompt, report, skipClaudeWelcome, startClaude, startCodex, Trial } from "./trial";

const PREAMBLE = "Leeway: the user handed";
const TOLD = "Leeway gave this session the handoff";
const SETTLING_MS = 3000;

const count = (text: string | undefined, part: string): number => (text ?? "").split(part).length - 1;

/** Returns the request that carried it. */
async function prompt({ model }: Trial, terminal: Terminal, text: string): Promise<string> {
  await terminal.enter(text);
  const request = (): string | undefined => model.requests.find((body) => body.includes(text));
  await terminal.until(() => request() !== undefined);
  return request() as string;
}

async function clear(terminal: Terminal): Promise<void> {
  await terminal.enter("/clear");
  await sleep(SETTLING_MS);
}

async function handOffAndClear(label: string, trial: Trial, terminal: Terminal, elsewhere: Prompt): Promise<void> {
  const { model } = trial;
  await prompt(trial, terminal, "Fix the cart");
  await terminal.until(() => model.requests.length >= 2);
  await sleep(SETTLING_MS);
  const { checkpoint, delivery } = JSON.parse(await trial.leeway("handoff", "--write", "--json"));
  report(`${label}: Leeway finds its hook ${delivery?.hook}`, delivery?.hook === "ready");

  await prompt(trial, terminal, "Ask a helper");
  await terminal.until(() =>
    model.requests.some((body) => body.includes("Look around") && !body.includes("Ask a helper")),
  );
  await sleep(SETTLING_MS);
  await elsewhere("Write a post");
  report(
    `${label}: the checkpoint reaches neither the old session, its subagent nor a session in another folder`,
    trial.firstSaw("Write a post") > 0 && trial.firstSaw(PREAMBLE) < 0,
  );

  await clear(terminal);
  const wasToldAtOnce = terminal.shows(TOLD);
  const first = await prompt(trial, terminal, "Carry on now");
  const whole = JSON.stringify(checkpoint.text.trimEnd()).slice(1, -1);
  report(
    `${label}: after /clear the whole checkpoint reaches the model, once`,
    count(first, whole) === 1 && !first.includes("Ask a helper"),
  );
  await sleep(SETTLING_MS);
  report(
    `${label}: the user is told ${wasToldAtOnce ? "at once" : "with the first prompt"}`,
    wasToldAtOnce || terminal.shows(TOLD),
  );

  await clear(terminal);
  const second = await prompt(trial, terminal, "Start the docs");
  report(`${label}: a second /clear brings no checkpoint`, !second.includes(PREAMBLE));
}

/** The first prompt moves the agent's shell into a subfolder, and the second starts a subagent. */
function newTrial([inSubfolder, subagent]: Turn["call"][]): Trial {
  const trial = new Trial([inSubfolder, undefined, subagent].map((call) => ({ inputTokens: 30_000, call })));
  trial.write("shop/src/cart.ts", "");
  trial.write("blog/README.md", "A blog.\n");
  return trial;
}

export async function claudeHandoff(programs: Programs): Promise<void> {
  const trial = newTrial([
    { name: "Bash", input: { command: "cd src" } },
    { name: "Agent", input: { description: "Look", prompt: "Look around" } },
  ]);
  skipClaudeWelcome(trial);
  await startClaude(trial, programs);
  // The session that is handed off is often older than the connection.
  await trial.leeway("disconnect", "claude-code");
  const claude = join(programs.modules, ".bin/claude");
  const terminal = new Terminal(trial, claude, "--permission-mode", "default", "--allowedTools", "Bash,Agent");
  try {
    await terminal.until("❯");
    await trial.leeway("connect", "claude-code");
    await handOffAndClear("Claude Code", trial, terminal, (text) =>
      trial.run("env", "-C", "../blog", claude, "-p", text),
    );
  } finally {
    await terminal.close();
  }
}

export async function codexHandoff(programs: Programs): Promise<void> {
  const trial = newTrial([
    { name: "exec_command", input: { cmd: "cd src" } },
    { namespace: "multi_agent_v1", name: "spawn_agent", input: { message: "Look around" } },
  ]);
  const codex = await startCodex(trial, programs);
  const trust = `\n[projects.${JSON.stringify(join(trial.home, "shop"))}]\ntrust_level = "trusted"\n`;
  appendFileSync(join(trial.home, ".codex/config.toml"), trust);
  const terminal = new Terminal(
    trial,
    programs.node,
    join(programs.modules, ".bin/codex"),
    "--sandbox",
    "danger-full-access",
  );
  try {
    await terminal.until("Trust all");
    await terminal.enter("2");
    await terminal.until("Use existing model");
    await terminal.enter("2");
    await terminal.until("Ask Codex");
    await handOffAndClear("Codex", trial, terminal, (text) => codex("--cd", "../blog", text));
  } finally {
    await terminal.close();
  }
}
