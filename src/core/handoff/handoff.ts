import type { Outcome } from "./outcome";

/** The heart of a checkpoint, for programs. */
export interface HandoffFacts {
  /** The task in hand. */
  goal: string | null;
  interrupted: boolean;
  /** The newest failure that still stands, or else the newest run. */
  check: { command: string; outcome: Outcome } | null;
  next: string[];
}

export interface Handoff {
  title: string;
  folder: string;
  /** The folder is Leeway's own in the project, and is kept out of git. */
  ignored: boolean;
  checkpoint: { path: string; text: string };
  /** `text` is set where the plan lives only in the transcript and has to be saved. */
  plan: { path: string; text?: string } | null;
  facts: HandoffFacts;
  indexLine: string;
  resumePrompt: string;
  /** Null for a session of another home folder, which the user's own connection does not reach. */
  agent: string | null;
  /** Starts a new session of the same agent. */
  command: string | null;
  cwd: string;
  /** The session did not run in `cwd`, whose next session is therefore about other work. */
  isFromElsewhere?: boolean;
  /** Claimed when it is saved, so that the session that it ends no longer needs action. */
  dismissal: string;
}
