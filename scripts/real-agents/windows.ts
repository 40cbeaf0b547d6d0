// Compares Leeway's window with the real agent's own figure, over a grid of releases and settings.
// Arguments narrow the grid to the rows whose label holds one of them.
import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { promisify } from "node:util";
import { leaveNetwork, obtainPackages, withOwnSystemFolder } from "../isolation";
import { ScriptedModel } from "./model";
import { obtainAgents } from "./releases";
import {
  CLAUDE_ROWS,
  type ClaudeRow,
  CODEX_ROWS,
  type CodexRow,
  OPENCODE_ROWS,
  type OpenCodeRow,
  PI_ROWS,
  type PiRow,
} from "./window-grid";

interface Figures {
  window?: number;
  /** Null where the agent does not compact by itself. Absent where it gives no figure. */
  compactsAt?: number | null;
}

const current = obtainAgents();
const claudeIn = (release: string | undefined): string =>
  join(
    release ? obtainPackages(`claude-code-${release}`, [`@anthropic-ai/claude-code@${release}`]) : current,
    ".bin/claude",
  );
const OPENCODE = { 1: "opencode-ai@1.19.5", 2: "@opencode/cli@2.2.5" };
const openCodeIn = (line: OpenCodeRow["line"]): string =>
  join(obtainPackages(`opencode-${OPENCODE[line].split("@").at(-1)}`, [OPENCODE[line]]), ".bin/opencode");
for (const { release } of CLAUDE_ROWS) claudeIn(release);
for (const { line } of OPENCODE_ROWS) openCodeIn(line);
leaveNetwork();

const node = process.execPath;
const CLI = resolve("dist/cli.js");
const AT_ONCE = 3;
/** Version 2 adds an estimate of the results that came since its last figure. */
const OPENCODE_MARGIN = 200;

class Scratch {
  readonly home = mkdtempSync(join(tmpdir(), "leeway-window-"));
  readonly project = join(this.home, "shop");
  readonly env: Record<string, string> = {
    HOME: this.home,
    LEEWAY_SYSTEM_ROOT: this.home,
    PATH: `${dirname(node)}:/usr/bin:/bin`,
  };

  write(name: string, content: string | object): void {
    mkdirSync(dirname(join(this.home, name)), { recursive: true });
    writeFileSync(join(this.home, name), typeof content === "string" ? content : JSON.stringify(content));
  }

  async run(program: string, ...args: string[]): Promise<string> {
    mkdirSync(this.project, { recursive: true });
    const running = promisify(execFile)(program, args, { cwd: this.project, env: this.env, timeout: 120_000 });
    running.child.stdin?.end();
    return (await running).stdout;
  }

  /** The agent sees the scratch folder's `etc` as the system's. */
  runAgent(program: string, ...args: string[]): Promise<string> {
    return this.run(...withOwnSystemFolder(this.home, [program, ...args]));
  }

  async leeway(): Promise<Figures & { compactions?: number }> {
    return JSON.parse(await this.run(node, CLI, "check", "--json")).context;
  }
}

const tokensIn = (text: string, pattern: RegExp): number | undefined => {
  const [, digits, unit] = pattern.exec(text) ?? [];
  return digits ? Math.round(Number(digits) * (unit === "m" ? 1e6 : 1e3)) : undefined;
};

async function claudeCode(
  scratch: Scratch,
  { release, model, settings, project, managed = {}, state, env, flags }: ClaudeRow,
): Promise<Figures[]> {
  const url = await new ScriptedModel([{ inputTokens: 20_000 }]).listen();
  scratch.write(".claude/settings.json", settings ?? {});
  scratch.write("shop/.claude/settings.json", project ?? {});
  if (state) scratch.write(".claude.json", state);
  for (const [name, content] of Object.entries(managed)) scratch.write(`etc/claude-code/${name}`, content);
  if (flags) await scratch.run(node, CLI, "connect", "claude-code");
  Object.assign(scratch.env, flags ? {} : env, {
    ANTHROPIC_BASE_URL: url,
    ANTHROPIC_API_KEY: "scripted",
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
  });
  const variables = Object.entries(env ?? {}).map(([name, value]) => `${name}=${value}`);
  const options = [...(flags ?? []), ...(model ? ["--model", model] : [])];
  const prompt = (text: string): Promise<string> =>
    scratch.runAgent("env", ...variables, claudeIn(release), "-p", text, ...options);
  await prompt("Fix the cart");
  // Leeway answers first, since `/context` writes the figure where Leeway would find it.
  const leeway = await scratch.leeway();
  const shown = await prompt("/context");
  const window = tokensIn(shown, /Tokens:\*\* \S+ \/ ([\d.]+)([km])/) ?? 0;
  const buffer = tokensIn(shown, /Autocompact buffer \| ([\d.]+)(k)/) ?? 0;
  // The buffer that it shows leaves out an early share.
  if (env?.CLAUDE_AUTOCOMPACT_PCT_OVERRIDE) return [{ window }, leeway];
  return [{ window, compactsAt: shown.includes("| Compact buffer") ? null : window - buffer }, leeway];
}

/** Codex logs its window, so Leeway is asked about a copy of the log without it. */
async function codex(scratch: Scratch, { model, own = "", project = "", trust }: CodexRow): Promise<Figures[]> {
  const url = await new ScriptedModel([{ inputTokens: 20_000 }]).listen();
  const trusted = trust ? `[projects.${JSON.stringify(scratch.project)}]\ntrust_level = "${trust}"` : "";
  const provider = `[model_providers.scripted]\nname = "scripted"\nbase_url = "${url}/v1"`;
  scratch.write(
    ".codex/config.toml",
    [`model = "${model}"`, 'model_provider = "scripted"', own, provider, trusted].join("\n"),
  );
  scratch.write("shop/.codex/config.toml", project);
  await scratch.runAgent(node, join(current, ".bin/codex"), "exec", "--skip-git-repo-check", "Fix the cart");
  const names = readdirSync(join(scratch.home, ".codex/sessions"), { recursive: true, encoding: "utf8" });
  const path = join(".codex/sessions", names.find((name) => name.endsWith(".jsonl")) ?? "");
  const log = readFileSync(join(scratch.home, path), "utf8");
  scratch.write(path, log.replace(/("model_context_window":)\d+/g, "$1null"));
  return [{ window: Number(/"model_context_window":(\d+)/.exec(log)?.[1]) }, await scratch.leeway()];
}

/** pi is asked for the model that it would use, and Leeway is given a session of that model. */
async function pi(scratch: Scratch, { provider, model, described }: PiRow): Promise<Figures[]> {
  const baseUrl = await new ScriptedModel([]).listen();
  scratch.write(".pi/agent/models.json", { providers: { [provider]: { baseUrl, apiKey: "scripted", ...described } } });
  scratch.write(
    "window.js",
    `export default (pi) => pi.on("session_start", (_, { model }) => {
      process.getBuiltinModule("fs").writeFileSync("window.txt", String(model.contextWindow));
      process.exit();
    });`,
  );
  scratch.env.PI_OFFLINE = "1";
  const options = ["-p", "--no-session", "-e", join(scratch.home, "window.js"), "--model", `${provider}/${model}`];
  await scratch.run(node, join(current, ".bin/pi"), ...options, "Fix the cart");
  const timestamp = new Date().toISOString();
  const message = { role: "assistant", provider, model, content: [], usage: { input: 20_000, totalTokens: 20_000 } };
  const records = [
    { type: "session", version: 3, id: "grid", timestamp, cwd: scratch.project },
    { type: "message", id: "a", parentId: null, timestamp, message },
  ];
  const folder = `--${scratch.project.slice(1).replaceAll("/", "-")}--`;
  scratch.write(
    `.pi/agent/sessions/${folder}/0_grid.jsonl`,
    records.map((each) => `${JSON.stringify(each)}\n`).join(""),
  );
  return [{ window: Number(readFileSync(join(scratch.project, "window.txt"), "utf8")) }, await scratch.leeway()];
}

/** OpenCode prints no figure, so it is served a context on either side of where Leeway says that it compacts. */
async function openCode(scratch: Scratch, { line, model, limit, compaction }: OpenCodeRow): Promise<Figures[]> {
  const [provider = "", id = ""] = model.split("/");
  const call = { name: "glob", input: { pattern: "*.md" } };
  async function compactsAt(inputTokens: number): Promise<boolean> {
    const served = new ScriptedModel([{ inputTokens, call }]);
    const baseURL = `${await served.listen()}/v1`;
    const own = { options: { baseURL, apiKey: "scripted" }, models: { [id]: { limit } } };
    scratch.write(".config/opencode/opencode.json", { provider: { [provider]: own }, compaction });
    try {
      await scratch.runAgent(openCodeIn(line), "run", ...(line === 2 ? ["--standalone"] : []), "--model", model, "Fix");
    } catch (error) {
      if (!String(error).includes("Compaction summary")) throw error;
    }
    // Version 2 turns down the scripted summary and ends the turn, which its exit code does not always show.
    const wasAnswered = served.requests.length === 2;
    return !wasAnswered || Boolean((await scratch.leeway()).compactions);
  }
  scratch.env.OPENCODE_DISABLE_MODELS_FETCH = "1";
  await compactsAt(1000);
  const leeway = await scratch.leeway();
  const point = leeway.compactsAt ?? 0;
  const isThere = !(await compactsAt(point - OPENCODE_MARGIN)) && (await compactsAt(point));
  return [{ compactsAt: isThere ? point : Number.NaN }, leeway];
}

type Trial = [label: string, figures: (scratch: Scratch) => Promise<Figures[]>];

async function compare([label, figures]: Trial): Promise<void> {
  const scratch = new Scratch();
  try {
    const [own = {}, leeway] = await figures(scratch);
    const names = Object.keys(own) as (keyof Figures)[];
    const holds = names.every((name) => own[name] === leeway?.[name]);
    const differing = holds ? "" : `, but Leeway has ${JSON.stringify(leeway, names)}`;
    console.log(`${holds ? "ok    " : "FAILED"}  ${label}: ${JSON.stringify(own)}${differing}`);
    if (!holds) process.exitCode = 1;
  } catch (error) {
    console.log(`FAILED  ${label}: ${error}`);
    process.exitCode = 1;
  } finally {
    rmSync(scratch.home, { recursive: true, force: true, maxRetries: 3 });
  }
}

const trialsOf = <Row>(agent: string, rows: Row[], run: (scratch: Scratch, row: Row) => Promise<Figures[]>): Trial[] =>
  rows.map((row) => [`${agent} ${JSON.stringify(row).replaceAll('"', "")}`, (scratch) => run(scratch, row)]);

const wanted = process.argv.slice(2);
const trials = [
  ...trialsOf("Claude Code", CLAUDE_ROWS, claudeCode),
  ...trialsOf("Codex", CODEX_ROWS, codex),
  ...trialsOf("pi", PI_ROWS, pi),
  ...trialsOf("OpenCode", OPENCODE_ROWS, openCode),
].filter(([label]) => !wanted.length || wanted.some((word) => label.includes(word)));

async function work(): Promise<void> {
  for (let trial = trials.shift(); trial; trial = trials.shift()) await compare(trial);
}

void Promise.all(Array.from({ length: AT_ONCE }, work));
