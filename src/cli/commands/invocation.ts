import type { PlanSource } from "../../api/contract";
import type { Local } from "../../api/local";
import { openLocal, readStandardInput } from "../../api/local";
import { inputError } from "../../core/errors";
import { oneLine } from "../../core/text";
import { print } from "./print";
import { showProgress } from "./progress";

/** One run of a command: its arguments, and the API that it asks. */
export class Invocation {
  #api?: Local;

  constructor(
    readonly operands: string[],
    private readonly options: Record<string, string | boolean | undefined>,
  ) {}

  get api(): Local {
    if (!this.#api) {
      this.#api = openLocal(process.cwd());
      this.#api.watchProgress(showProgress);
    }
    return this.#api;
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
    return readStandardInput();
  }

  plan(path = this.text("plan")): PlanSource | undefined {
    return path === undefined ? undefined : { path };
  }

  /** Prints the result as JSON or as text, whichever was asked for. */
  answer(json: unknown, text: () => string): void {
    print(`${this.flag("json") ? JSON.stringify(json, null, 2) : text()}\n`);
  }

  warnOfProblems(): void {
    const problems = this.#api?.problems() ?? [];
    const lines = problems.slice(0, MOST_WARNINGS).map(({ path, message }) => `${path}: ${message}`);
    if (problems.length > MOST_WARNINGS)
      lines.push(`${problems.length - MOST_WARNINGS} more problems. "leeway doctor" lists them all.`);
    for (const line of lines) process.stderr.write(`leeway: warning: ${oneLine(line)}\n`);
  }
}

const MOST_WARNINGS = 8;
