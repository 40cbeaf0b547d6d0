import { sessionsJson } from "../../present/sessions";
import { sessionsText } from "../../present/sessions-text";
import { skipCodeCache } from "./code-cache";
import type { Invocation } from "./invocation";

const SCREEN = { home: "\x1b[H", clear: "\x1b[2J", clearLine: "\x1b[K", clearBelow: "\x1b[J" };

export async function sessionsCommand(invocation: Invocation): Promise<void> {
  if (invocation.flag("watch")) return watch(invocation);
  const list = await invocation.api.sessions();
  if (!list.sessions.length) skipCodeCache();
  invocation.answer(sessionsJson(list), () => sessionsText(list));
}

/** A terminal is redrawn. A pipe gets each new list after the last, and JSON one list a line. */
async function watch(invocation: Invocation): Promise<void> {
  const { stdout } = process;
  const isJson = invocation.flag("json");
  const redraws = stdout.isTTY && !isJson;
  let shown = "";
  const draw = (): void =>
    void stdout.write(redraws ? screenOf(shown, stdout.rows) : `${shown}\n${isJson ? "" : "\n"}`);
  if (redraws) stdout.on("resize", draw).write(SCREEN.clear);
  const { watchSessions } = await import("../../api/editor/watch");
  return watchSessions(invocation.api.roots, (list) => {
    const text = isJson ? JSON.stringify(sessionsJson(list)) : sessionsText(list);
    if (text === shown) return;
    shown = text;
    draw();
  });
}

/** What does not fit is cut from the end, so that the answer stays in view. */
function screenOf(text: string, rows: number): string {
  const lines = text.split("\n");
  const fitting = rows && lines.length >= rows ? [...lines.slice(0, rows - 2), "…"] : lines;
  return `${SCREEN.home}${fitting.map((line) => `${SCREEN.clearLine}${line}\n`).join("")}${SCREEN.clearBelow}`;
}
