import { parseArgs } from "node:util";
import { tidyUp } from "../api/local";
import { causeOf, errorCode, inputError, isInputError, NO_SESSION } from "../core/errors";
import { oneLine } from "../core/text";
import { textSections } from "../present/terminal";
import { COMMANDS, type Command } from "./command-table";
import { skipCodeCache } from "./commands/code-cache";
import { Invocation } from "./commands/invocation";

/** With no command, or only the list's own options, the list is meant. */
const withCommand = (args: string[]): string[] =>
  [undefined, "--watch", "--json"].includes(args[0]) ? ["sessions", ...args] : args;

async function main([name = "", ...args]: string[]): Promise<void> {
  if (name === "--version" || name === "-v") return console.log(process.env.LEEWAY_VERSION);
  if (name === "help" || name === "--help" || name === "-h") return console.log(help(args[0]));
  const command = commandNamed(name);
  if (!command) throw inputError(`There is no command "${name}". Run "leeway help" for the list`);
  if (args.includes("--help") || args.includes("-h")) {
    skipCodeCache();
    return console.log(help(name));
  }
  const invocation = parse(name, command, args);
  await command.run(invocation);
  if (!command.unobtrusive && !command.listsProblems) invocation.warnOfProblems();
  tidyUp();
}

const commandNamed = (name = ""): Command | undefined => (Object.hasOwn(COMMANDS, name) ? COMMANDS[name] : undefined);

function parse(name: string, { operands = "", options }: Command, args: string[]): Invocation {
  // Agents' calls have no arguments, and need not load the parser.
  if (!args.length) return new Invocation([], {});
  const types = Object.entries(options).map(([option, [value]]) => [option, { type: value ? "string" : "boolean" }]);
  const { values, positionals } = parseArgs({ args, options: Object.fromEntries(types), allowPositionals: true });
  const surplus = operands.includes("...") ? undefined : positionals[operands ? 1 : 0];
  if (surplus !== undefined) throw inputError(`Unexpected argument "${surplus}". Run "leeway help ${name}"`);
  return new Invocation(positionals, values as Record<string, string | boolean>);
}

function help(name?: string): string {
  const command = commandNamed(name);
  if (!command) {
    const lines = Object.entries(COMMANDS).map(([label, { summary }]) => ({ label, text: summary }));
    return `${textSections([{ title: "Usage: leeway COMMAND [OPTIONS]", lines }])}\n\n"leeway help COMMAND" shows a command's options.`;
  }
  const lines = Object.entries(command.options).map(([option, [value, text]]) => ({
    label: `--${option} ${value}`,
    text,
  }));
  return [
    `Usage: leeway ${name} ${command.operands ?? ""}`,
    command.summary,
    textSections([{ title: "Options", lines }]),
  ]
    .filter(Boolean)
    .join("\n\n");
}

function fail(error: unknown): void {
  // Whoever was reading the output has stopped, as `head` does.
  if (errorCode(error) === "EPIPE") process.exit(0);
  skipCodeCache();
  if (commandNamed(process.argv[2])?.unobtrusive) return;
  const isBadArgument = errorCode(error)?.startsWith("ERR_PARSE_ARGS");
  const cause = isBadArgument ? (causeOf(error).split(/\.\s/)[0] as string) : causeOf(error);
  const remedy =
    errorCode(error) === NO_SESSION ? '. Name a transcript, or run "leeway doctor" to see where Leeway looked' : "";
  console.error(`leeway: ${oneLine(cause)}${remedy}`);
  process.exitCode = isBadArgument || isInputError(error) ? 2 : 1;
}

process.on("uncaughtException", fail);
main(withCommand(process.argv.slice(2))).catch(fail);
