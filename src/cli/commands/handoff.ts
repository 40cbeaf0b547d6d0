import { handoffText } from "../../present/handoff-summary";
import type { Invocation } from "./invocation";

export async function handoffCommand(invocation: Invocation): Promise<void> {
  const { api } = invocation;
  const written = invocation.flag("write");
  const handoff = await api.handoff({ transcript: invocation.operands[0], plan: invocation.plan() });
  if (written) await api.saveHandoff(handoff);
  invocation.answer(
    { ...handoff, written },
    () => `${handoffText(handoff, written)}${written ? "" : '\n\nNothing was written. Add "--write" to save it.'}`,
  );
}
