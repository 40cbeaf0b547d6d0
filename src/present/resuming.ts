// What the user and the next session are told of a saved handoff.
import { type Delivered, PENDING_MINUTES, type SavedHandoff, type StartHook } from "../core/handoff/resuming";
import { fileName, oneLine, printable } from "../core/text";

/** Neither agent passes on more from a hook: Claude Code counts 10,000 characters, and Codex as many bytes. */
const LARGEST_CONTEXT_BYTES = 10_000;

const REMEDIES: Record<Exclude<StartHook, "ready">, (label: string) => string> = {
  unconnected: (label) => `To skip the pasting next time, connect ${label}`,
  outdated: (label) => `To skip the pasting next time, connect ${label} again`,
  unapproved: (label) => `To skip the pasting next time, approve Leeway’s hooks in ${label}’s /hooks`,
  "turned-off": (label) => `${label} cannot be given it by itself, because its settings turn hooks off`,
};

/** The agent, if connecting it is what would let a handoff arrive by itself. */
export const agentToConnect = ({ delivery }: SavedHandoff): string | undefined =>
  delivery?.hook === "unconnected" || delivery?.hook === "outdated" ? delivery.agent : undefined;

/** What is left for the user to do. `hasButton` is for a front end that offers to connect by other means than a command. */
export function howToResume(saved: SavedHandoff, { isCopied = false, hasButton = false } = {}): string {
  const { delivery, cwd } = saved;
  const copied = isCopied ? "The resume prompt is copied" : "";
  if (delivery?.hook === "ready") {
    const next = `the next session in ${oneLine(fileName(cwd))} starts with the checkpoint`;
    return `Type /clear in ${delivery.label} within ${PENDING_MINUTES} minutes, and ${next}.${copied && ` ${copied} too.`}`;
  }
  const paste = copied ? `${copied}. Paste it into a new session.` : "Paste the resume prompt into a new session.";
  if (!delivery) return paste;
  const command = agentToConnect(saved) && !hasButton ? ` with "leeway connect ${delivery.agent}"` : "";
  return `${paste} ${REMEDIES[delivery.hook](delivery.label)}${command}.`;
}

/** A checkpoint is given whole or not at all, since its end says what comes next. */
export function deliveryWords({ checkpoint, plan, text }: Delivered): { toAgent: string; toUser: string } {
  const preamble = (where: string): string =>
    printable(
      `Leeway: the user handed the previous session’s work over to this one. ${where}${plan ? ` The plan is in ${plan}.` : ""} Go on from the checkpoint, unless the user asks for something else.`,
    ).replaceAll("\n", " ");
  const whole = `${preamble(`Its checkpoint follows, as saved in ${checkpoint}.`)}\n${text}`;
  const name = oneLine(fileName(checkpoint));
  if (text !== undefined && new TextEncoder().encode(whole).length <= LARGEST_CONTEXT_BYTES)
    return { toAgent: whole, toUser: `Leeway gave this session the handoff in ${name}.` };
  const why = text === undefined ? "has changed since it was saved" : "is too long to be passed on";
  return {
    toAgent: preamble(`First read its checkpoint, which is in ${checkpoint}.`),
    toUser: `Leeway told this session to read the handoff in ${name}, which ${why}.`,
  };
}
