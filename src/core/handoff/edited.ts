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
  const [gone, goneSomewhere] = [new Set<string>(), new Set<string>()];
  const isKept = (file: string): boolean => {
    const names = file.split("/");
    const isIn = (paths: Set<string>, from: number): boolean =>
      names.some((_, to) => to >= from && paths.has(names.slice(from, to + 1).join("/")));
    return !isIn(gone, 0) && !names.some((_, from) => isIn(goneSomewhere, from));
  };
  const files: string[] = [];
  for (const moment of moments.toReversed()) {
    // A path may be a folder, and starts from wherever the shell stood.
    const hasMoved = isDeed(moment) && /\bcd /.test(commandIn(moment) ?? "");
    for (const path of deletedBy(moment))
      (hasMoved ? goneSomewhere : gone).add(projectPath(path, cwd).replace(/^\.\/|\/$/g, ""));
    for (const path of editedBy(moment).toReversed())
      if (isKept(projectPath(path, cwd))) files.push(projectPath(path, cwd));
  }
  return [...carried.filter(isKept), ...files.reverse()];
}
