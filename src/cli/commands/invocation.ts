import { readFileSync, writeSync } from "node:fs";
import { Project } from "../../api/scope";
import { unique } from "../../core/collections";
import { inputError } from "../../core/errors";
import { oneLine } from "../../core/text";
import { Machine } from "../../engine/machine/machine";
import { decode } from "../../engine/platform/files";
import { projectRoot } from "../../engine/platform/workspace";
import { recogniseFile } from "../../engine/sessions/discover";
import type { Depth, Follower } from "../../engine/sessions/follower";

/** One run of a command: its arguments, and the project that it is about. */
export class Invocation {
  #project?: Project;

  constructor(
    readonly operands: string[],
    private readonly options: Record<string, string | boolean | undefined>,
  ) {}

  get project(): Project {
    this.#project ??= projectAt(process.cwd());
    return this.#project;
  }

  flag(name: string): boolean {
    return this.options[name] === true;
  }

  text(name: string): string | undefined {
    return this.options[name] as string | undefined;
  }

  wholeNumber(name: string, least: number, most = Number.MAX_SAFE_INTEGER): number | undefined {
    const typed = this.text(name);
    if (typed === undefined) return undefined;
    if (/^\d+$/.test(typed) && Number(typed) >= least && Number(typed) <= most) return Number(typed);
    throw inputError(
      `--${name} must be a whole number from ${least}${most < Number.MAX_SAFE_INTEGER ? ` to ${most}` : " up"}, not "${typed}"`,
    );
  }

  choice<T extends string>(name: string, choices: readonly T[]): T | undefined {
    const typed = this.text(name);
    if (typed === undefined || choices.includes(typed as T)) return typed as T | undefined;
    throw inputError(`--${name} must be one of ${choices.join(", ")}, not "${typed}"`);
  }

  standardInput(): string {
    return decode(readFileSync(0));
  }

  /** The session in the named file, or else the latest one here. */
  async session(depth: Depth, path: string | undefined): Promise<Follower | undefined> {
    const { project } = this;
    if (path === undefined) return project.latestSession(depth);
    const follower = await project.open(await recogniseFile(project.machine, path), depth);
    if (follower.error) throw inputError(`Cannot read ${path}: ${follower.error}`);
    return follower;
  }

  async requiredSession(depth: Depth): Promise<Follower> {
    const follower = await this.session(depth, this.operands[0]);
    if (!follower)
      throw inputError(
        `There is no agent session for ${process.cwd()}. Name a transcript, or run "leeway doctor" to see where Leeway looked`,
      );
    return follower;
  }

  /** Prints the result as JSON or as text, whichever was asked for. */
  answer(json: unknown, text: () => string): void {
    print(`${this.flag("json") ? JSON.stringify(json, null, 2) : text()}\n`);
  }

  warnOfProblems(): void {
    const problems = this.#project?.machine.problems.list() ?? [];
    const lines = problems.slice(0, MOST_WARNINGS).map(({ path, message }) => `${path}: ${message}`);
    if (problems.length > MOST_WARNINGS)
      lines.push(`${problems.length - MOST_WARNINGS} more problems. "leeway doctor" lists them all.`);
    for (const line of lines) process.stderr.write(`leeway: warning: ${oneLine(line)}\n`);
  }
}

const MOST_WARNINGS = 8;

/** A pipe always has room for this much. */
const SHORT_OUTPUT = 4000;

/** Setting up `process.stdout` takes a tenth of a quick command's time, so a short answer goes around it. */
export function print(text: string): void {
  if (text.length < SHORT_OUTPUT && process.platform !== "win32") writeSync(1, text);
  else process.stdout.write(text);
}

/** The folder itself comes first, then the repository that it is in. */
export function projectAt(folder: string, machine = new Machine({ env: process.env })): Project {
  return new Project(machine, unique([folder, projectRoot(folder, machine.homes[0].path)]));
}
