// What connecting and disconnecting do to the text of one file. Undefined stands for a file that is not there.
import { dirname } from "node:path";
import { type Addition, namesLauncher } from "../../agents/kit/link";
import { inputError } from "../../core/errors";

/** What undoing needs and the file itself does not show. It holds none of the user's values but a wrapped command. */
export interface Receipt {
  /** The paths that did not exist, outermost first. */
  created: string[][];
  /** What the file held, if that was nothing or only space. Null if there was no file. */
  blank?: string | null;
  /** A wrapped command as it was spelled, where that is not the usual way. */
  spelling?: string;
}

export interface Edit {
  text: string | undefined;
  /** In the form of a diff, with only Leeway's own lines. */
  shown: string[];
  /** The entries of the user's that stand where one of Leeway's would. */
  taken?: string[];
}

export interface FileEditor<Kind extends Addition> {
  connect(text: string | undefined, additions: [Kind, ...Kind[]], launcher: string, receipt: Receipt): Edit;
  disconnect(text: string, additions: [Kind, ...Kind[]], launcher: string, receipt: Receipt): Edit;
}

export const marked = (sign: string, text: string): string[] =>
  text
    .trim()
    .split(/\r?\n/)
    .map((line) => `${sign} ${line}`);

/** For a file that holds nothing any more: what it was before, if Leeway began it. */
export const asFound = (text: string, { blank }: Receipt): string | undefined =>
  blank === undefined ? text : (blank ?? undefined);

export const wholeFile: FileEditor<Extract<Addition, { kind: "file" }>> = {
  connect(text, [{ content }]) {
    if (text !== undefined && text !== content) throw inputError("a file of that name is already there");
    return { text: content, shown: text === undefined ? marked("+", content) : [] };
  },
  disconnect: (text, _, launcher) =>
    namesLauncher(dirname(launcher), text) ? { text: undefined, shown: marked("-", text) } : { text, shown: [] },
};
