export interface Handoff {
  title: string;
  folder: string;
  /** The folder is Leeway's own in the project, and is kept out of git. */
  ignored: boolean;
  checkpoint: { path: string; text: string };
  /** `text` is set where the plan lives only in the transcript and has to be saved. */
  plan: { path: string; text?: string } | null;
  indexLine: string;
  resumePrompt: string;
  /** Starts a new session of the same agent. */
  command: string | null;
  cwd: string;
  /** Claimed when it is saved, so that the session that it ends no longer needs action. */
  dismissal: string;
}
