// The files that a session edited and did not go on to delete.

import { simpleCommands, unquoted } from "../activity/command-line";
import { projectPath } from "../activity/items";
import { gitCommand } from "../activity/purpose";
import { commandIn, editedBy, isDeed, type Moment, tookEffect } from "./story";

function deletedBy(moment: Moment): string[] {
  if (!isDeed(moment)) return [];
  if (moment.action.type === "edit") return tookEffect(moment) ? (moment.deletes ?? []) : [];
  // A line can fail after its `rm` has run.
  if (moment.result?.status === "declined" || moment.result?.status === "not-run") return [];
  return simpleCommands(commandIn(moment) ?? "").flatMap(({ words }) => {
    const [program, ...operands] = words[0] === "git" ? gitCommand(words) : words;
    return program === "rm" && !operands.includes("--cached") ? operands.map(unquoted) : [];
  });
}

/** The newest comes last. `carried` are those of the checkpoint that the session began with. */
export function editedFiles(moments: Moment[], carried: string[], cwd: string | undefined): string[] {
  let files = [...carried];
  for (const moment of moments) {
    files.push(...editedBy(moment).map((path) => projectPath(path, cwd)));
    for (const path of deletedBy(moment)) {
      // The path may be a folder, and may start from wherever the shell stood.
      const gone = `/${projectPath(path, cwd).replace(/^\.\/|\/$/g, "")}/`;
      files = files.filter((file) => !`/${file}/`.includes(gone));
    }
  }
  return files;
}
