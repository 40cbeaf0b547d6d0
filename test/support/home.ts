// A scratch home folder with one project in it. Tests reach the product only through this.
import { spawn, spawnSync } from "node:child_process";
import {
  appendFileSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { onTestFinished } from "vitest";
import { createApi } from "../../src/api";
import { localScope } from "../../src/api/local";
import { Machine } from "../../src/engine/machine/machine";
import { Project } from "../../src/engine/sessions/project";
import { checkJson } from "../../src/present/check";
import { reportView } from "../../src/present/report";

const CLI = resolve("dist/cli.js");
export const jsonLines = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join("");

export class Home {
  path = realpathSync(mkdtempSync(join(tmpdir(), "leeway-test-")));
  project = join(this.path, "shop");
  leeway = join(this.path, "leeway");
  env: Record<string, string> = {
    HOME: this.path,
    USERPROFILE: this.path,
    LEEWAY_HOME: this.leeway,
    LEEWAY_SYSTEM_ROOT: this.path,
    TZ: "UTC",
  };
  now = undefined;

  constructor({ keep = false } = {}) {
    mkdirSync(this.project);
    if (!keep) onTestFinished(() => this.remove());
  }

  remove() {
    rmSync(this.path, { recursive: true, force: true, maxRetries: 5 });
  }

  write(name, content, write = writeFileSync) {
    const path = resolve(this.path, name);
    mkdirSync(dirname(path), { recursive: true });
    write(path, typeof content === "string" || content instanceof Uint8Array ? content : JSON.stringify(content));
    return path;
  }

  append(name, content) {
    return this.write(name, content, appendFileSync);
  }

  read(name) {
    return readFileSync(resolve(this.path, name), "utf8");
  }

  /** Writes what a log builder has gathered since it was last saved. */
  save(log) {
    return this.append(log.path, log.take());
  }

  settings(values) {
    this.write("leeway/settings.json", values);
  }

  /** All the text in Leeway's own folder. */
  stored() {
    const entries = readdirSync(this.leeway, { recursive: true, withFileTypes: true });
    const files = entries.filter((entry) => entry.isFile() && !entry.name.endsWith(".code"));
    return files.map(({ parentPath, name }) => this.read(join(parentPath, name))).join("\n");
  }

  open(roots = [this.project]) {
    return new Project(new Machine({ env: this.env }), roots, () => this.now ?? Date.now());
  }

  /** A follower of the project's latest session. */
  latest(depth = "full", project = this.open()) {
    return project.sessions.latest(project.roots, depth);
  }

  api(project = this.open()) {
    return createApi(() => localScope(project));
  }

  /** The check and the report of the named transcript, or of the project's latest session, as their JSON. */
  async look(path = undefined, question = {}) {
    const project = this.open();
    const api = this.api(project);
    const transcript = path && resolve(this.path, path);
    const { check, session } = await api.check({ transcript, skipLedger: true, ...question });
    const report = session && reportView(await api.report({ transcript }));
    return { ...report, ...checkJson(check, session), problems: project.machine.problems.list() };
  }

  async usage(by = "day") {
    const project = this.open();
    return { ...(await this.api(project).usage({ by })), problems: project.machine.problems.list() };
  }

  /** For the command line too. */
  stopClock(now) {
    this.now = now;
    const clock = `globalThis.Date = class extends Date { static now() { return ${now}; } };`;
    this.env.NODE_OPTIONS = `--require ${JSON.stringify(this.write("clock.cjs", clock))}`;
  }

  run(args, input = "", cwd = this.project) {
    const options = { cwd, env: this.env, encoding: "utf8", maxBuffer: 2 ** 28 };
    return spawnSync(process.execPath, [CLI, ...args], {
      ...options,
      input: typeof input === "string" ? input : JSON.stringify(input),
    });
  }

  json(args, input = "") {
    const { status, stdout, stderr } = this.run([...args, "--json"], input);
    if (status !== 0) throw new Error(stderr);
    return JSON.parse(stdout);
  }

  start(args) {
    return spawn(process.execPath, [CLI, ...args], { cwd: this.project, env: this.env });
  }
}

export const usage = (input, cacheRead, cacheWrite, output) => ({ input, cacheRead, cacheWrite, output });
export const prose = (tokens) => "The cart adds the tax to the total of the order. ".repeat(Math.ceil(tokens / 11));
export const source = (lines, name = "value") =>
  Array.from({ length: lines }, (_, line) => `export const ${name}${line} = compute(${line}, options);`).join("\n");
