import type { CheckRun } from "./checks";

/** What is read back from an earlier checkpoint. */
export interface Carried {
  title?: string;
  task?: string;
  followUps: string[];
  goal?: string;
  instructions: string[];
  cutInstructions: number;
  declined: string[];
  commits: string[];
  ticked: string[];
  edited: string[];
  checks: CheckRun[];
  reply?: string;
  next: string[];
  planPath?: string;
  agentNotes?: string;
}
/** In the front matter of every checkpoint. */
export const CHECKPOINT = /description: "Handoff from /;

/** What Leeway's hook says first. An agent may put a few words of its own before it. */
export const HOOK_PREAMBLE =
  /^[^\n]{0,200}\n?[^\n]{0,200}Leeway: the user handed the previous session’s work over to this one\./;

/** The path in a resume prompt, or in a hook's note that stands in for a long checkpoint. */
export const checkpointNamedIn = (text: string): string | undefined =>
  /(?:^\W*Continue |Leeway: the user handed ).*?\bread (?:the checkpoint|its checkpoint, which is) in (.{0,1000}?handoff-[^/\\\n]*?\.md)/m.exec(
    text.slice(0, 4000),
  )?.[1];

/** A resume prompt is one line, and no request of the user's. What they wrote beside it is. */
export const withoutResumePrompt = (typed: string): string =>
  checkpointNamedIn(typed)
    ? typed
        .split("\n")
        .filter((line) => !checkpointNamedIn(line))
        .join("\n")
        .trim()
    : typed;
