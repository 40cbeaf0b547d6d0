import { groupBy, maxBy, sum } from "../collections";
import type { Plan } from "../plan/task";
import type { PriceTier } from "../pricing/prices";
import type { Usage } from "../tokens";
import { addedUp, hasMoreTokens } from "../tokens";
import type { Detail } from "./detail";
import type { ModelSpend, SpendLog } from "./spend";
import { spendIn } from "./spend";
import type { Thread } from "./thread";
import type { Vitals } from "./vitals";
import { contentTokens } from "./vitals";
import type { WindowRules } from "./window-rules";

/** What a verdict knows about one session: its sources' vitals, and what its agent and the disk add. */
export interface Session {
  key: string;
  path: string;
  agent: {
    name: string;
    label: string;
    typicalFixedPrompt: number;
    omitsToolResults?: boolean;
    subscribedModels?: RegExp;
    compaction?: CompactCommand;
  };
  /** The folder of the agent's sessions, which tells one sign-in from another. */
  account?: string;
  /** Of the transcript. */
  vitals: Vitals;
  /** Of the agent's own meter, and of what Leeway's hooks observed. */
  sideVitals: Vitals[];
  /** Of subagents' own files, where they were read. It never weighs in a verdict. */
  subagentSpend: SpendLog[];
  /** The middle of a long transcript has not been read yet. */
  partial: boolean;
  /** One of its sources could not be read, or had lines that were skipped. */
  hasGaps?: boolean;
  changedAt: number;
  windowRules: WindowRules;
  /** Empty where the model has no price. */
  prices: PriceTier[];
  /** The plan that the user chose, or else the one that the session was given, wrote, had accepted or last read. */
  plan?: Plan;
  /** The opening words of the first prompt that said anything. They are read from the transcript when asked for. */
  firstPrompt(): string | undefined;
}

/** What a user types to make the agent compact its conversation. */
export interface CompactCommand {
  command: string;
  /** Words after the command say what to keep. */
  takesFocus?: boolean;
}

/** What a report knows as well. */
export interface DetailedSession extends Session {
  detail: Detail;
  /** Of every other source, subagents' files included. */
  otherDetails: Detail[];
}

export const sessionKey = (agent: string, id: string): string => `${agent}:${id}`;

export const idOf = ({ key, agent }: Session): string => key.slice(sessionKey(agent.name, "").length);

export const allVitals = ({ vitals, sideVitals }: Session): Vitals[] => [vitals, ...sideVitals];

export const allDetails = ({ detail, otherDetails }: DetailedSession): Detail[] => [detail, ...otherDetails];

/** Some agents take their title from the opening of the prompt, with a launcher's tag in it. */
export const tellingTitle = (titles: Vitals["title"][]): string | undefined =>
  titles.find((title) => title && (title.byUser || !/^<[\w-]+[\s>]/.test(title.text)))?.text;

export const titleOf = (session: Session): string | undefined =>
  tellingTitle(allVitals(session).map(({ title }) => title)) ?? session.firstPrompt();

/** Some agents create a file at start-up and leave it empty. */
export const hasContent = (session: Session): boolean =>
  allVitals(session).some((vitals) => contentTokens(vitals) > 0 || vitals.gauge.latest || vitals.gauge.compactions > 0);

export const modelIn = (sources: Vitals[]): string | undefined =>
  sources.find(({ activity }) => activity.model)?.activity.model;

export const modelOf = (session: Session): string | undefined => modelIn(allVitals(session));

/** Where the latest event has no time, the file's stands in. */
export const lastActiveAt = ({ vitals: { activity }, changedAt }: Session): number =>
  activity.phaseSince ? activity.lastEventAt : changedAt;

/** A session that nobody prompted counts from its start. The file's time stands in only where the log has none. */
export const lastPromptedAt = ({ vitals, changedAt }: Session): number =>
  vitals.lastPromptAt || vitals.activity.unpromptedSince || changedAt;

export const lastAnswerAt = ({ vitals }: Session): number => Math.max(0, ...Object.values(vitals.answers));

export const tasksLeftOf = (session: Session): number | undefined =>
  session.sideVitals.find(({ tasksLeft }) => tasksLeft !== undefined)?.tasksLeft;

export const fixedPromptOf = ({ vitals, agent }: Session): number =>
  vitals.gauge.fixedPrompt ?? agent.typicalFixedPrompt;

export const lacksToolResults = ({ agent, vitals }: Session): boolean =>
  Boolean(agent.omitsToolResults) && !vitals.resultsSeen;

/** A subagent can be logged both in its own file and, in part, in its parent's. The fuller log stands for it. */
function fullestLogs<Log>(logs: Log[], describe: (log: Log) => { id: string; responses: number }): Log[] {
  const byId = groupBy(logs, (log) => describe(log).id);
  return [...byId.values()].map((copies) => maxBy(copies.toReversed(), (log) => describe(log).responses) as Log);
}

export function subagentsOf(session: DetailedSession): Thread[] {
  const threads = allDetails(session).flatMap(({ subagents }) => [...subagents.values()]);
  return fullestLogs(threads, ({ id, responses }) => ({ id, responses: responses.length }));
}

/** Subagents are included. */
export function modelSpendOf(session: Session): ModelSpend[] {
  const sources = [...allVitals(session).map(({ spend }) => spend), ...session.subagentSpend].map(spendIn);
  const threads = sources.flatMap((spend) => [...groupBy(spend, ({ thread }) => thread)]);
  const main = threads.filter(([id]) => !id);
  const subagents = fullestLogs(
    threads.filter(([id]) => id),
    ([id, spend]) => ({ id, responses: sum(spend, ({ responses }) => responses) }),
  );
  return [...main, ...subagents].flatMap(([, spend]) => spend);
}

export function usageByModel(session: Session): { model: string; usage: Usage }[] {
  const all = modelSpendOf(session);
  const stated = addedUp(Object.values(session.vitals.spend.stated ?? {}));
  const isShort = session.hasGaps || hasMoreTokens(stated, addedUp(all.map(({ usage }) => usage)));
  return [...groupBy(all, ({ model }) => model)].map(([model, spend]) => ({
    model,
    usage: { ...addedUp(spend.map(({ usage }) => usage)), ...(isShort && { lowerBound: true as const }) },
  }));
}

/** The one last prompted, not the one last written to, so that parallel sessions do not make a view flip. */
export const lastPrompted = <Each extends { session(): Session }>(candidates: Each[]): Each | undefined =>
  maxBy(candidates, (each) => lastPromptedAt(each.session()));
