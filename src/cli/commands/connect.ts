import { createInterface } from "node:readline/promises";
import type { Actions, Direction } from "../../api/contract";
import type { Invocation } from "./invocation";
import { print } from "./print";

export async function connectCommand(invocation: Invocation, direction: Direction): Promise<void> {
  const change = (apply: boolean): ReturnType<Actions["changeConnection"]> =>
    invocation.api.changeConnection({ agent: invocation.operands[0] ?? "", direction, apply });
  const preview = await change(false);
  if (preview.diff && !invocation.flag("json")) print(`${preview.diff}\n\n`);

  const mustAsk = preview.diff && process.stdin.isTTY && !invocation.flag("yes");
  const apply = !invocation.flag("dry-run") && (!mustAsk || (await confirm()));
  const { outcome, ...done } = apply ? await change(true) : preview;
  invocation.answer({ ...done, changed: apply && done.diff !== "" }, () =>
    apply || !done.diff ? outcome : "Nothing was changed.",
  );
}

async function confirm(): Promise<boolean> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await terminal.question("Make this change? [y/N] ");
  terminal.close();
  return /^y(es)?$/i.test(answer.trim());
}
