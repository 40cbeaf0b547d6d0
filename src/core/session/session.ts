import { MINUTE, SECOND } from "../calendar";
import type { WindowRules } from "../context/window";
import type { Plan } from "../plan/task";
import type { Thread } from "./thread";
import type { Transcript } from "./transcript";

/** Everything known about one session: its sources' states, and what its agent and the disk add. */
export interface Session {
  key: string;
  path: string;
  agent: { name: string; label: string; typicalFixedPrompt: number; omitsToolResults?: boolean };
  transcript: Transcript;
  /** Subagents' files, the agent's own meter, and what Leeway's hooks observed. */
  companions: Transcript[];
  /** When any of its sources last changed. */
  changedAt: number;
  windowRules: WindowRules;
  /** The opening words of the first prompt that said anything. */
  firstPrompt(): string | undefined;
  /** The plan that the session wrote or had accepted. */
  plan?: Plan;
}

/** How long silence is believed to be work. Old logs never say that a turn has ended, and a process can die. */
const PATIENCE: Record<Thread["phase"], number> = {
  idle: 0,
  replied: 20 * SECOND,
  generating: 10 * MINUTE,
  "running-tool": 30 * MINUTE,
};

export function isWorking({ phase, lastEventAt }: Thread, now: number): boolean {
  return phase !== "idle" && now - lastEventAt < PATIENCE[phase];
}

export const transcriptsOf = (session: Session): Transcript[] => [session.transcript, ...session.companions];

export function titleOf(session: Session): string {
  const titled = transcriptsOf(session).find(({ title }) => title);
  return titled?.title?.text ?? session.firstPrompt() ?? "Untitled session";
}

/** Some agents create a file at start-up and leave it empty. */
export const hasContent = (session: Session): boolean =>
  transcriptsOf(session).some(
    ({ conversation: { fill, gauge } }) => fill.largest.length > 0 || gauge.reading || gauge.compactions.length > 0,
  );

export const modelOf = (session: Session): string | undefined =>
  transcriptsOf(session).find(({ main }) => main.model)?.main.model;

/** Where the latest event has no time, the file's stands in. */
export const lastActiveAt = ({ transcript: { main }, changedAt }: Session): number =>
  main.phaseSince ? main.lastEventAt : changedAt;

export const lastPromptedAt = (session: Session): number =>
  session.transcript.conversation.lastPromptAt || session.changedAt;

export const fixedPromptOf = ({ transcript, agent }: Session): number =>
  transcript.conversation.gauge.fixedPrompt ?? agent.typicalFixedPrompt;

export const lacksToolResults = ({ agent, transcript }: Session): boolean =>
  Boolean(agent.omitsToolResults) && !transcript.conversation.resultsSeen;

/** A subagent can be logged both in its own file and, in part, in its parent's. The fuller log stands for it. */
export function subagentsOf(session: Session): Thread[] {
  const byId = new Map<string, Thread>();
  for (const thread of transcriptsOf(session).flatMap(({ subagents }) => subagents)) {
    if (thread.responses.length >= (byId.get(thread.id)?.responses.length ?? 0)) byId.set(thread.id, thread);
  }
  return [...byId.values()];
}
