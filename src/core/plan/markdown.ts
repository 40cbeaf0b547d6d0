// Reads a Markdown plan, whichever of the usual forms it is written in.
import { memoised, unique } from "../collections";
import { safeLabel } from "../privacy/patterns";
import { chooseTasks } from "./choose";
import { type Order, orderOf, phaseStartsOf } from "./dependencies";
import { leftOutOf } from "./left-out";
import { counterOf, refuseOversized } from "./limits";
import { above, outline, type Part, proseOf, textOf } from "./outline";
import { finishedTest, isDropped } from "./status";
import { type Plan, pathsIn, type Task } from "./task";
import { makersOf } from "./uses";
import { fixesAllPlaces, fixesOwnPlace } from "./wording";

const filesOf = (part: Part): string[] =>
  pathsIn(
    textOf(part)
      .replace(/\]\([^()]*(?:\([^()]*)?\)/g, " ")
      .replace(/\*\*(?![/.])|(?<=[\s`])\[(?=[\w.]+[/.])/g, ""),
  );

/** Where numbering starts again in each phase, the phase's label tells the tasks apart. */
function labelsOf(tasks: Part[]): (string | undefined)[] {
  const own = tasks.map(
    ({ label, kind, number }) => label?.text ?? (kind === "heading" ? undefined : number?.toString()),
  );
  const groups = tasks.map((task) => above(task).find(({ label }) => label)?.label?.text);
  const qualified = own.map((label, index) => label && [groups[index], label].filter(Boolean).join("/"));
  const labels = unique(qualified).length > unique(own).length ? qualified : own;
  return labels.map((label) => label && safeLabel(label));
}

export function planInMarkdown(markdown: string): Plan {
  refuseOversized(markdown);
  const root = outline(markdown);
  const chosen = chooseTasks(root).filter((part) => !isDropped(part));
  counterOf("tasks")(chosen.length);
  const countFiles = counterOf("files");
  const labels = labelsOf(chosen);
  const orders = chosen.length ? orderOf(root, chosen) : [];
  const phaseStarts = phaseStartsOf(chosen);
  const makers = makersOf(markdown, root, chosen);
  const ordersAll = memoised((group: Part) => proseOf(group).some(fixesAllPlaces));
  const isFinished = finishedTest();

  const tasks = chosen.map((part, index): Task => {
    const { after, unclear, unknown, isPlaced } = orders[index] as Order;
    const [mentioned] = unclear;
    const files = filesOf(part);
    countFiles(files.length);
    const uses = (makers[index] ?? []).map((maker) => maker + 1);
    const keepsPlace = proseOf(part).some(fixesOwnPlace) || above(part).some(ordersAll);
    return {
      number: index + 1,
      label: labels[index],
      title: safeLabel((part.label?.rest ?? part.title).replace(/^(\[(P|US\d+)\]\s*)+|~~/g, "") || part.title, 120),
      done: isFinished(part),
      files,
      after: [...after].sort((a, b) => a - b).map((other) => other + 1),
      ...(!isPlaced && phaseStarts[index] && { phaseStart: phaseStarts[index] + 1 }),
      ...(uses.length > 0 && { uses }),
      ...(keepsPlace && { keepsPlace }),
      ...(mentioned !== undefined && { unclearMention: labels[mentioned] ?? String(mentioned + 1) }),
      ...(unknown.size > 0 && { unknownReferences: [...unknown].slice(0, 5) }),
      line: part.line,
    };
  });
  return { tasks, leftOut: leftOutOf(root, chosen) };
}
