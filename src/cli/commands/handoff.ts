import { handoffText } from "../../present/handoff-summary";
import { howToResume } from "../../present/resuming";
import { copyToClipboard } from "./clipboard";
import type { Invocation } from "./invocation";

const NOT_WRITTEN = 'Nothing was written. Add "--write" to save it, or "--copy" to copy the resume prompt as well.';
const NO_CLIPBOARD = "No clipboard could be reached, so the resume prompt above was not copied.";

export async function handoffCommand(invocation: Invocation): Promise<void> {
  const { api } = invocation;
  const wantsCopy = invocation.flag("copy");
  const preview = await api.handoff({ transcript: invocation.operands[0], plan: invocation.plan() });
  // The resume prompt points to the files, so copying it saves them.
  const saved = wantsCopy || invocation.flag("write") ? await api.saveHandoff(preview) : undefined;
  const handoff = saved ?? preview;
  const written = saved !== undefined;
  const copied = wantsCopy && copyToClipboard(handoff.resumePrompt);
  const next = saved ? [wantsCopy && !copied && NO_CLIPBOARD, howToResume(saved, { isCopied: copied })] : [NOT_WRITTEN];
  invocation.answer(
    { ...handoff, written, copied },
    () => `${handoffText(handoff, written)}\n\n${next.filter(Boolean).join("\n")}`,
  );
}
