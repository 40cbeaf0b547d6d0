// A handoff's way from being saved to the next session.
import type { HookCall, HookReply } from "../agents/kit/link";
import type { Handoff } from "../core/handoff/handoff";
import type { SavedHandoff } from "../core/handoff/resuming";
import { writeHandoff } from "../engine/handoff/files";
import { leavePending, takePending } from "../engine/handoff/pending";
import { startHookOf } from "../engine/handoff/start-hook";
import type { Project } from "../engine/sessions/project";
import { deliveryWords } from "../present/resuming";

export { startHookOf };

export function saveHandoff({ machine, clock }: Project, previewed: Handoff): SavedHandoff {
  const handoff = writeHandoff(previewed);
  machine.store.claim(handoff.dismissal);
  const isPending = !handoff.isFromElsewhere && leavePending(machine, handoff, clock());
  const agent = isPending && handoff.agent ? machine.agentNamed(handoff.agent) : undefined;
  const hook = agent && startHookOf(machine, agent, handoff.cwd);
  return { ...handoff, delivery: hook ? { agent: agent.name, label: agent.label, hook } : null };
}

export function replyAtStart({ machine, clock }: Project, { cwd, reaches }: HookCall): HookReply {
  const delivered = cwd && reaches.agent && takePending(machine.store, cwd, clock());
  return delivered ? deliveryWords(delivered) : {};
}
