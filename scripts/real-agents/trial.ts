import { type ChildProcessWithoutNullStreams, execFile, spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { promisify } from "node:util";
import { withOwnSystemFolder } from "../isolation";
import { ScriptedModel, type Turn } from "./model";

/** Where the agents are installed, and the Node that runs those written in JavaScript. */
export interface Programs {
  modules: string;
  node: string;
}

/** Gives a connected agent one prompt, and returns what it printed. */
export type Prompt = (...args: string[]) => Promise<string>;

/** A home folder with a space in its path. */
export class Trial {
  readonly home = mkdtempSync(join(tmpdir(), "leeway trial-"));
  readonly env: Record<string, string> = { HOME: this.home, LEEWAY_SYSTEM_ROOT: this.home, PATH: "/usr/bin:/bin" };
  readonly model: ScriptedModel;

  constructor(turns: Turn[]) {
    this.model = new ScriptedModel(turns);
    this.write("shop/README.md", "A shop.\n");
    process.on("exit", () => rmSync(this.home, { recursive: true, force: true, maxRetries: 5 }));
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
    const [launcher, ...command] = withOwnSystemFolder(this.home, [program, ...args]);
    const running = promisify(execFile)(launcher, command, {
      cwd: join(this.home, "shop"),
      env: this.env,
      timeout: 120_000,
    });
    running.child.stdin?.end();
    return (await running).stdout;
  }

  /** For a program that is typed at while it runs. */
  start(program: string, ...args: string[]): ChildProcessWithoutNullStreams {
    const [launcher, ...command] = withOwnSystemFolder(this.home, [program, ...args]);
    return spawn(launcher, command, { cwd: join(this.home, "shop"), env: this.env });
  }

  leeway(...args: string[]): Promise<string> {
    return this.run(process.execPath, resolve("dist/cli.js"), ...args);
  }

  /** The first request in which the model saw this text, counted from 0. */
  firstSaw(text: string): number {
    return this.model.requests.findIndex((body) => body.includes(text));
  }
}

export function report(claim: string, holds: boolean): void {
  console.log(`${holds ? "ok    " : "FAILED"}  ${claim}`);
  if (!holds) process.exitCode = 1;
}

/** In a terminal, Claude Code would first ask about its theme, the key and the folder. */
export function skipClaudeWelcome(trial: Trial): void {
  const projects = { [join(trial.home, "shop")]: { hasTrustDialogAccepted: true } };
  const state = { hasCompletedOnboarding: true, customApiKeyResponses: { approved: ["scripted"] }, projects };
  trial.write(".claude.json", JSON.stringify(state));
}

export async function startClaude(trial: Trial, { modules }: Programs): Promise<Prompt> {
  Object.assign(trial.env, {
    ANTHROPIC_BASE_URL: await trial.model.listen(),
    ANTHROPIC_API_KEY: "scripted",
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
  });
  await trial.leeway("connect", "claude-code");
  return (...args) => trial.run(join(modules, ".bin/claude"), "-p", ...args);
}

export async function startCodex(trial: Trial, { modules, node }: Programs): Promise<Prompt> {
  const provider = `[model_providers.scripted]\nname = "scripted"\nbase_url = "${await trial.model.listen()}/v1"\n`;
  trial.write(".codex/config.toml", `model = "gpt-5.5"\nmodel_provider = "scripted"\n\n${provider}`);
  await trial.leeway("connect", "codex");
  // A user trusts the hooks in /hooks. This flag is Codex's own way for a script to do so.
  const flags = ["--skip-git-repo-check", "--dangerously-bypass-hook-trust", "--sandbox", "danger-full-access"];
  return (...args) => trial.run(node, join(modules, ".bin/codex"), "exec", ...flags, ...args);
}
