// The words for one thing that entered the context.
import type { Origin, Subject } from "../core/activity/items";

/** For the calls that have no subject of their own. */
export const SUBJECTS: Partial<Record<Subject["type"], string>> = {
  "propose-plan": "the plan",
  bookkeeping: "the task list",
};

export function itemLabel(origin: Origin): string {
  switch (origin.kind) {
    case "prompt":
      return "your prompt";
    case "reply":
      return "the agent’s reply";
    case "subagent-result":
      return "a subagent’s result";
    case "injected":
      return origin.label;
    case "call":
      return callLabel(origin.call);
    case "result":
      return origin.call ? resultLabel(origin.call) : "tool output";
  }
}

function callLabel({ type, subject }: Subject): string {
  if (type === "edit") return `edit of ${subject}`;
  if (type === "dispatch") return `brief for “${subject}”`;
  if (type === "command") return `command ${subject}`;
  return SUBJECTS[type] ?? `call of ${subject}`;
}

function resultLabel({ type, subject }: Subject): string {
  const labels: Record<Subject["type"], string> = {
    read: `read of ${subject}`,
    search: `search ${subject}`,
    fetch: `fetch of ${subject}`,
    dispatch: `result of “${subject}”`,
    edit: `echo of the edit of ${subject}`,
    "propose-plan": "the plan, repeated on approval",
    bookkeeping: "output of a background task",
    command: `output of ${subject}`,
    other: `output of ${subject}`,
  };
  return labels[type];
}
