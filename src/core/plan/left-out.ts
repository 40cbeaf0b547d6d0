// What could have been taken for tasks, and was not.
import { groupBy, sum } from "../collections";
import { safeLabel } from "../privacy/patterns";
import { above, outermost, type Part } from "./outline";
import { purposeOf, settingOf } from "./sections";
import { isDropped } from "./status";
import type { LeftOut } from "./task";

const MOST_SECTIONS = 20;

export function leftOutOf(root: Part, tasks: Part[]): LeftOut[] {
  const chosen = new Set(tasks);
  const groups = new Set(tasks.flatMap(above));
  const siblings = new Set(tasks.map(({ parent, kind }) => `${parent?.line} ${kind === "heading"}`));
  const couldBeTask = (part: Part): boolean => {
    const { kind, label, parent, isWork, number = 0 } = part;
    if (kind === "checkbox" || kind === "numbered" || isWork) return true;
    const isBesideTasks = siblings.has(`${parent?.line} ${kind === "heading"}`);
    const isAmongTasks = number > 2 || (part.line > (tasks[0]?.line ?? 0) && part.line < (tasks.at(-1)?.line ?? 0));
    if (kind === "heading")
      return number > 1 && !purposeOf(part) && (label !== undefined || (isBesideTasks && isAmongTasks));
    return kind === "bullet" && (isBesideTasks || settingOf(part) === "excluded" || settingOf(part) === "checks");
  };
  const passed = outermost(root, (part) => chosen.has(part) || (!groups.has(part) && couldBeTask(part)));
  const sectionOf = (part: Part): Part => above(part).find(({ kind }) => kind === "heading") ?? root;
  const sections = groupBy(
    passed.filter((part) => !chosen.has(part)),
    (part) => `${sectionOf(part).line} ${reasonFor(part)}`,
  );
  const all = [...sections.values()].map(([first = root, ...others]): LeftOut => {
    const heading = safeLabel(sectionOf(first).title);
    return { heading, line: first.line, items: others.length + 1, reason: reasonFor(first) };
  });
  const [next, ...more] = all.splice(MOST_SECTIONS);
  return next
    ? [...all, { ...next, heading: "", items: sum([next, ...more], ({ items }) => items), reason: "more" }]
    : all;
}

function reasonFor(part: Part): LeftOut["reason"] {
  if (isDropped(part)) return "dropped";
  const setting = settingOf(part);
  return setting && setting !== "work" ? setting : "other-form";
}
