// What happened in a session, turn by turn, with the words that a handoff may quote. It is never cached.

import { isLocalCommand } from "../activity/prompts";
import type { Action, EventOf, SessionEvent, ToolResult } from "../events";
import { START } from "../events";
import { planIn } from "../plan/tracking";
import { CHECKPOINT, HOOK_PREAMBLE } from "./carried";

export interface Deed {
  kind: "deed";
  time: number;
  action: Action;
  /** The last one, for a command that was waited for. It then holds all of the output. */
  result?: ToolResult;
  /** The agent went on with no result, which some agents never log. */
  isOver?: boolean;
  bySubagent?: boolean;
  /** The files that its patch deletes. */
  deletes?: string[];
}

export type Moment = Deed | EventOf<"prompt" | "reply" | "injected" | "turn-end" | "todos" | "todo">;

/** Turns form a tree, since a rewind starts a branch and a branch can be taken up again. */
interface Turn {
  before?: Turn;
  time: number;
  moments: Moment[];
}

const FRONT_MATTER_WITHIN = 1000;
/** Plan mode writes here, which changes none of the work. */
const AGENTS_OWN_PLAN = /[\\/]\.\w+[\\/]plans[\\/][^\\/]+\.md$/;
const LONGEST_TEXT = 60_000;

const callKey = (id: string, thread?: string): string => (thread ? `${thread}:${id}` : id);

export class Story {
  queued: string[] = [];
  #turn: Turn = { time: 0, moments: [] };
  readonly #turns = [this.#turn];
  readonly #places = new Map([[START, this.#turn]]);
  readonly #awaited = new Map<string, Deed>();
  readonly #jobs = new Map<string, Deed>();

  constructor(private readonly logsResults: boolean) {}

  add(event: SessionEvent): void {
    if (event.kind === "call") this.#call(event);
    else if (event.kind === "result") this.#answer(event);
    else if (!event.thread) this.#tell(event);
  }

  /** Without the turns that were taken back. */
  get moments(): Moment[] {
    return this.#kept.flatMap(({ moments }) => moments);
  }

  get undone(): Moment[] {
    const kept = new Set(this.#kept);
    return this.#turns.flatMap((turn) => (kept.has(turn) ? [] : turn.moments));
  }

  get #kept(): Turn[] {
    const turns: Turn[] = [];
    for (let turn: Turn | undefined = this.#turn; turn; turn = turn.before) turns.push(turn);
    return turns.reverse();
  }

  #tell(event: SessionEvent): void {
    switch (event.kind) {
      case "prompt":
        this.#turn = { before: this.#turn, time: event.time, moments: [] };
        if (!isLocalCommand(event.typed)) this.#turn.moments.push({ ...event, text: "", typed: endsOf(event.typed) });
        this.#turns.push(this.#turn);
        break;
      case "turn-end":
        this.#settleCalls(!event.stoppedBy);
        this.#turn.moments.push(event);
        break;
      case "injected":
        if (event.summary || event.typed || isFromOwnHook(event)) this.#turn.moments.push(event);
        break;
      case "reply":
        if (!this.logsResults) this.#settleCalls(true);
        if (event.text.trim()) this.#turn.moments.push({ kind: "reply", time: event.time, text: endsOf(event.text) });
        break;
      case "todos":
      case "todo":
        this.#turn.moments.push(event);
        break;
      case "queue":
        this.queued = event.prompts;
        break;
      case "place":
        this.#places.set(event.id, this.#places.get(event.beside ?? "") ?? this.#turn);
        break;
      case "go-on-from":
        this.#turn = this.#places.get(event.place) ?? this.#turn;
        break;
      case "undo":
        for (let left = event.prompts; left > 0 && this.#turn.before; left--) this.#turn = this.#turn.before;
        break;
    }
  }

  #settleCalls(isOver: boolean): void {
    for (const moment of this.#turn.moments) if (moment.kind === "deed") moment.isOver ??= isOver;
  }

  #call({ id, action, input, thread, time, inherited }: EventOf<"call">): void {
    if (thread && (action.type !== "edit" || inherited)) return;
    const job = action.type === "bookkeeping" ? this.#jobs.get(action.awaits ?? "") : undefined;
    const deed: Deed = job ?? { kind: "deed", time, action: withoutBulk(action), bySubagent: Boolean(thread) };
    if (action.type === "edit")
      deed.deletes = action.paths.filter((path) => input.includes(`*** Delete File: ${path}`));
    this.#awaited.set(callKey(id, thread), deed);
    if (job) return;
    // A subagent's own file is read afterwards, so its edits find their places by their times.
    const { moments } = (thread && this.#turns.findLast((turn) => turn.time <= time)) || this.#turn;
    moments.splice(thread ? moments.findLastIndex((each) => each.time <= time) + 1 : moments.length, 0, deed);
  }

  #answer(result: EventOf<"result">): void {
    const key = callKey(result.id, result.thread);
    const deed = this.#awaited.get(key);
    if (!deed) return;
    this.#awaited.delete(key);
    if (result.job) this.#jobs.set(result.job, deed);
    const { id, failed, status, said, text, printed = text } = result;
    const isWanted = deed.action.type === "command" || CHECKPOINT.test(printed.slice(0, FRONT_MATTER_WITHIN));
    const output = isWanted ? endsOf((deed.result?.text ?? "") + printed) : "";
    deed.result = { kind: "result", id, failed, status, said, text: output };
  }
}

/** Of all the files that a session wrote, only a plan may be quoted. */
const withoutBulk = (action: Action): Action =>
  action.type === "edit" && !planIn(action) ? { type: "edit", paths: action.paths } : action;

/** Spares the scan for secrets the middle of a huge text. A word that is cut goes, as it could be part of one. */
function endsOf(text: string): string {
  if (text.length <= LONGEST_TEXT) return text;
  const [start, end] = [text.slice(0, LONGEST_TEXT / 2), text.slice(-LONGEST_TEXT / 2)];
  return `${start.slice(0, start.lastIndexOf(" ") + 1)}\n…\n${end.slice(end.search(/\s|$/))}`;
}

export const isFromOwnHook = (moment: Moment): boolean =>
  moment.kind === "injected" && Boolean(moment.mayBeHook) && HOOK_PREAMBLE.test(moment.text);

export const isDeed = (moment: Moment): moment is Deed => moment.kind === "deed";

export const tookEffect = ({ result, isOver }: Deed): boolean =>
  result ? !result.failed && result.status !== "declined" && result.status !== "not-run" : Boolean(isOver);

export const editedBy = (moment: Moment): string[] =>
  isDeed(moment) && moment.action.type === "edit" && tookEffect(moment)
    ? moment.action.paths.filter((path) => !AGENTS_OWN_PLAN.test(path))
    : [];

export const isEdit = (moment: Moment): boolean => editedBy(moment).length > 0;

export const isTurnFinished = (moment: Moment): boolean => moment.kind === "turn-end" && !moment.stoppedBy;

/** A turn of work has been finished since, so what was left to do then may be done. */
export function isOvertaken(moments: Moment[], since: number): boolean {
  const later = moments.slice(since);
  const work = later.findIndex((moment) => isEdit(moment) || (isDeed(moment) && moment.action.type === "command"));
  return (
    work >= 0 &&
    later
      .slice(work)
      .some(
        (moment) =>
          isTurnFinished(moment) || moment.kind === "prompt" || (moment === later.at(-1) && moment.kind === "reply"),
      )
  );
}

export const commandIn = ({ action }: Deed): string | undefined =>
  action.type === "command" ? (action.written ?? action.command) : undefined;
