// Takes secrets out of all that a handoff is written from, before any of it is cut or reworded.
import type { SessionEvent } from "../events";
import { type Detection, isSecret, isStrong } from "../privacy/detection";
import type { KnownSecrets } from "../privacy/known-secrets";
import { detectByContext } from "../privacy/patterns";
import { redact } from "../privacy/redact";
import { scannerFor } from "../privacy/scan";
import { type Material, type Notes, takeNotes } from "./notes";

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

/** The notes are taken twice. The first time shows which texts they quote, so that a secret in one is found in all. */
export async function notesWithoutSecrets(material: Material, known: KnownSecrets): Promise<Notes> {
  const quoted: string[] = [];
  takeNotes(material, (text) => {
    quoted.push(text);
    return text;
  });
  const scan = await scannerFor(quoted, known);
  return takeNotes(material, (text) => redact(text, scan(text).filter(isSecret)));
}
