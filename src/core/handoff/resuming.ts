// How a saved handoff gets to the next session.
import type { Handoff } from "./handoff";

/** A session that starts later is probably about something else. */
export const PENDING_MINUTES = 10;

/** The hook that an agent runs when a session starts or is cleared. A connection that is `outdated` has only the others. */
export type StartHook = "ready" | "unconnected" | "outdated" | "unapproved" | "turned-off";

export interface SavedHandoff extends Handoff {
  /** Null where no hook could deliver it, whatever the user did. */
  delivery: { agent: string; label: string; hook: StartHook } | null;
}

/** A handoff that a new session has taken. */
export interface Delivered {
  checkpoint: string;
  plan?: string;
  /** Absent if the file is no longer as it was saved. */
  text?: string;
}
