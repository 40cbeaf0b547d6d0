// Tells what the user typed from what an agent or an editor put around it.
import type { EventBody } from "../../core/events";
import { withoutLauncher } from "./launchers";

/** An agent's own additions to a prompt. Tags are given as patterns for their names. */
export interface PromptWrapping {
  /** Tags that go, with all that is inside them. */
  addedTags?: string[];
  /** Tags around the user's words. */
  enclosingTags?: string[];
  /** Text without tags that goes. */
  addedText?: RegExp;
}

export type Unwrap = (prompt: string) => string;

const COMMON_ADDED_TAGS = ["ide_[a-z_]+", "system[-_]reminder", "image"];
const COMMON_ENCLOSING_TAGS = ["task"];
const IMAGE_PLACEHOLDER = String.raw`\[Image #\d+\]`;

/** Past this, a prompt is pasted data, and reading it for words would only copy it again and again. */
const LONGEST_TYPED = 1_000_000;

export function unwrapper({ addedTags = [], enclosingTags = [], addedText }: PromptWrapping): Unwrap {
  const addedNames = [...COMMON_ADDED_TAGS, ...addedTags].join("|");
  const enclosingNames = [...COMMON_ENCLOSING_TAGS, ...enclosingTags].join("|");
  // A tag ends before the next one opens, or every unclosed one would search the rest of the prompt.
  const added = new RegExp(String.raw`<(${addedNames})\b[^<>]*>[\s\S]*?(?:</\1>|$)`, "g");
  const enclosing = new RegExp(String.raw`</?(?:${enclosingNames})\b[^<>]*>|${IMAGE_PLACEHOLDER}`, "g");
  return (prompt) => {
    const unlaunched = withoutLauncher(prompt.slice(0, LONGEST_TYPED).replace(added, "").trim());
    const untagged = unlaunched.replace(enclosing, "").trim();
    return addedText ? withoutLauncher(untagged.replace(addedText, "").trim()) : untagged;
  };
}

/** For an agent with no additions of its own. */
export const unwrapCommon = unwrapper({});

/** A message that is all wrapping is a machine's notice. */
export function promptEvent(text: string, unwrap: Unwrap, images?: number): EventBody {
  const typed = unwrap(text);
  const isNotice = !typed && !images && /^\s*<(?!image\b)/.test(text);
  return isNotice ? noticeEvent(text) : { kind: "prompt", text, typed, images };
}

export const noticeEvent = (text: string): EventBody => ({ kind: "injected", text, label: "a notice to the agent" });
