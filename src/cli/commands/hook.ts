// The two commands that agents run by themselves.
import type { AgentAnswer } from "../../api/hook";
import { skipCodeCache } from "./code-cache";
import type { Invocation } from "./invocation";
import { print } from "./print";

function deliver({ output, hadSession }: AgentAnswer): void {
  if (!hadSession) skipCodeCache();
  if (output) print(output);
}

export async function hookCommand(invocation: Invocation): Promise<void> {
  deliver(await invocation.api.hook(invocation.standardInput()));
}

export async function statusLineCommand(invocation: Invocation): Promise<void> {
  deliver(await invocation.api.statusLine(invocation.standardInput()));
}
