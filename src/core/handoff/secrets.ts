// Takes secrets out of all that a handoff is written from, before any of it is cut or reworded.
import type { Capacity } from "../context/capacity";
import type { SessionEvent, TodoItem } from "../events";
import { type Detection, isSecret, isStrong } from "../privacy/detection";
import type { KnownSecrets } from "../privacy/known-secrets";
import { detectByContext } from "../privacy/patterns";
import { redact } from "../privacy/redact";
import { scannerFor } from "../privacy/scan";
import type { Notes } from "./notes";

/** All that a handoff is written from. */
export interface Material {
  title: string;
  agentLabel: string;
  cwd?: string;
  /** The titles of finished tasks or, with none, the names of the steps that changed files. */
  done: string[];
  todos: TodoItem[];
  notes: Notes;
  capacity: Capacity | null;
}

type Clean = (text: string) => string;

/** Settings files are short, and reading every long output would take most of a handoff's time. */
const LONGEST_LEARNED_OUTPUT = 4000;

/** A handoff may quote a value whose name stood only in a part of the session that it leaves out. */
export function learnSecrets(known: KnownSecrets, event: SessionEvent): void {
  const learn = (text: string, isWanted: (detection: Detection) => boolean): void =>
    known.learn(text, detectByContext(text).filter(isWanted));
  if (event.kind === "prompt") learn(event.text, isSecret);
  else if (event.kind === "todos") learn(event.items.map(({ title }) => title).join("\n"), isSecret);
  else if (event.kind === "todo" || event.kind === "title") learn(event.title ?? "", isSecret);
  else if (event.kind === "reply") learn(event.text, isStrong);
  else if (event.kind === "call" && event.action.type === "command") learn(event.action.command, isStrong);
  else if (event.kind === "call" && event.action.type === "dispatch") learn(event.action.brief, isStrong);
  else if (event.kind === "result") {
    // A local database's password is often the project's name, which the handoff needs.
    const output = event.text.slice(0, LONGEST_LEARNED_OUTPUT);
    learn(output, (found) => isStrong(found) && !/^[A-Za-z_]{1,14}$/.test(output.slice(found.start, found.end)));
  }
}

/** Titles and names were redacted one by one, with no knowledge of the rest of the session, so they are cleaned again. */
export async function withoutSecrets(material: Material, known: KnownSecrets): Promise<Material> {
  const { title, done, todos, notes, capacity } = material;
  const scan = await scannerFor(textsOf(notes), known);
  const clean: Clean = (text) => redact(text, scan(text).filter(isSecret));
  return {
    ...material,
    title: clean(title),
    done: done.map(clean),
    todos: cleanTitles(todos, clean),
    notes: cleanNotes(notes, clean),
    capacity: capacity && {
      ...capacity,
      waves: capacity.waves.map((wave) => ({ ...wave, tasks: cleanTitles(wave.tasks, clean) })),
    },
  };
}

const textsOf = ({ goal, lastReply, lastPassing, planMarkdown, failing, commits, laterRequests }: Notes): string[] =>
  [goal, lastReply, lastPassing, planMarkdown, failing?.command, failing?.output, ...commits, ...laterRequests].filter(
    (text) => text !== undefined,
  );

const cleanNotes = (notes: Notes, clean: Clean): Notes => ({
  ...notes,
  goal: notes.goal && clean(notes.goal),
  lastReply: notes.lastReply && clean(notes.lastReply),
  lastPassing: notes.lastPassing && clean(notes.lastPassing),
  planMarkdown: notes.planMarkdown && clean(notes.planMarkdown),
  failing: notes.failing && { command: clean(notes.failing.command), output: clean(notes.failing.output) },
  commits: notes.commits.map(clean),
  laterRequests: notes.laterRequests.map(clean),
  changed: new Map([...notes.changed].map(([path, edits]) => [clean(path), edits])),
});

const cleanTitles = <Item extends { title: string }>(items: Item[], clean: Clean): Item[] =>
  items.map((item) => ({ ...item, title: clean(item.title) }));
