// The session list, on the command line and in the editor, with the large history present.
import { deepStrictEqual } from "node:assert";
import { execFileSync } from "node:child_process";
import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Editor, type EditorWindow } from "../editor-driver";
import { quantile } from "../statistics";
import { idleShare } from "./editor";
import { LiveSession } from "./live-session";
import { codexSession, type GrowingSession, piSession } from "./other-agents";
import { HOME, leeway, ms, PROJECT, printTable, put, type Run, ratio, SCRATCH, timeTogether } from "./rig";

const home = join(SCRATCH, "sessions-home");
const FOLDERS = [PROJECT, ...["blog", "api", "docs"].map((name) => join(SCRATCH, name))];
const AGENTS: [label: string, start: (id: string, folder: string) => GrowingSession][] = [
  ["Claude Code", (id, folder) => new LiveSession(id, home, folder).fill(2)],
  ["Codex", (id, folder) => codexSession(id, home, folder)],
  ["pi", (id, folder) => piSession(id, home, folder)],
];
const WRITES = 60;

const titleOf = (index: number): string => `Work on part ${index}`;

interface Live {
  session: GrowingSession;
  agent: string;
  folder: string;
  id: string;
}

/** In a hard-linked copy of the history, so that no other part meets them. */
function startSessions(count: number): Live[] {
  rmSync(home, { recursive: true, force: true });
  for (const folder of [home, ...FOLDERS]) mkdirSync(folder, { recursive: true });
  execFileSync("cp", ["-al", join(HOME, ".claude"), join(HOME, ".codex"), home]);
  return Array.from({ length: count }, (_, index) => {
    const [agent, start] = AGENTS[index % AGENTS.length] as (typeof AGENTS)[0];
    const [id, folder] = [`live-${index}`, FOLDERS[index % FOLDERS.length] as string];
    const session = start(id, folder);
    session.turn(20_000, titleOf(index));
    // A title that the user gave, since the filling has one of its own.
    if (session instanceof LiveSession)
      put(session.path, `${JSON.stringify({ type: "custom-title", customTitle: titleOf(index) })}\n`, "a");
    return { session, agent, folder, id };
  });
}

export function benchSessionsCommand(): void {
  const live = startSessions(20);
  const grow = (some: Live[]) => (): void => {
    for (const { session } of some) session.turn(20_000);
  };
  const [program = "", ...args] = leeway("sessions", "--json");
  const listed = JSON.parse(
    execFileSync(program, args, { env: { HOME: home, USERPROFILE: home, LEEWAY_SYSTEM_ROOT: home } }).toString(),
  );
  deepStrictEqual(listed.sessions.map(({ id }: Live) => id).sort(), live.map(({ id }) => id).sort());
  const [sessions, check] = [leeway("sessions"), leeway("check")];
  const node = { command: [process.execPath, "-e", "0"] };
  const groups: Record<string, Run>[] = [
    { "sessions, none has grown": { command: sessions, home } },
    { "sessions, all have grown": { command: sessions, home, prepare: grow(live) } },
    { "check, its own session has grown": { command: check, home, prepare: grow(live.slice(0, 1)) } },
    { "check, all have grown": { command: check, home, prepare: grow(live) } },
  ];
  const rows = groups.flatMap((runs) => {
    const { node: bare, ...times } = timeTogether({ node, ...runs }, 30);
    return Object.entries<number>(times).map(([name, time]) => [name, ms(time), ratio(time / bare)]);
  });
  printTable(["With 20 live sessions and a 1 GB history", " Time", " Of node -e 0"], rows);
  rmSync(home, { recursive: true, force: true });
}

/** The time from a write until the page's element under `selector` has text that it did not have. */
async function timeToChange(
  window: EditorWindow,
  selector: string,
  having: string,
  write: () => void,
): Promise<number> {
  const seen = window.page.evaluate<number>(`new Promise((seen) => {
    const read = () => [...document.querySelectorAll(${JSON.stringify(selector)})].map((each) => each.textContent)
      .find((text) => text.includes(${JSON.stringify(having)}))?.match(/\\d+%|needs action/)?.[0];
    const before = read();
    new MutationObserver((_, self) => {
      if (!read() || read() === before) return;
      self.disconnect();
      seen(Date.now());
    }).observe(document.body, { subtree: true, childList: true, characterData: true });
  })`);
  await sleep(500);
  const start = Date.now();
  write();
  return (await seen) - start;
}

async function checkList(window: EditorWindow, live: Live[]): Promise<void> {
  const rows = await window.sessionRows.allInnerTexts();
  const elsewhere = rows.findIndex((text) => text.includes("Elsewhere"));
  const listed = live.map(({ agent, folder }, index) => {
    const place = rows.findIndex((text) => [titleOf(index), agent].every((part) => text.includes(part)));
    return place >= 0 && place < elsewhere === (folder === PROJECT);
  });
  deepStrictEqual([rows.length - 2, listed], [live.length, live.map(() => true)], rows.join("\n"));
}

/** Each session in turn fills up and is compacted again. Returns how soon it is marked, and who notified of it. */
async function troubleIn(windows: EditorWindow[], { session, folder }: Live, index: number): Promise<string[]> {
  const [first] = windows as [EditorWindow];
  const time = await timeToChange(first, ".statusbar-item", folder === PROJECT ? "% context" : "needs action", () =>
    session.turn(196_000),
  );
  // Longer than any window waits for its turn.
  await sleep(12_000);
  const counts = [];
  for (const window of windows) {
    await window.command("Notifications: Show Notifications");
    counts.push(await window.notification(titleOf(index)).count());
    await window.command("Notifications: Clear All Notifications");
  }
  session.turn(20_000);
  await first.others.waitFor({ state: "hidden" });
  const owner = FOLDERS.indexOf(folder);
  return [
    `Trouble in ${owner < 2 ? `window ${owner + 1}’s folder` : "neither’s folder"}`,
    `status bar ${ms(time)}; notifications ${counts.join(" + ")}`,
  ];
}

export async function benchSessionList(): Promise<void> {
  const live = startSessions(6);
  const editor = await Editor.launch(home);
  const rows: string[][] = [];
  try {
    const viewport = { width: 1280, height: 2400 };
    const first = await editor.open(PROJECT, viewport);
    const second = await editor.open(FOLDERS[1] as string, viewport);
    await first.openSidebar();
    await sleep(20_000);
    await checkList(first, live);
    rows.push(["The list", "right"]);
    const times: number[] = [];
    for (let write = 0; write < WRITES; write++) {
      const index = write % live.length;
      const grow = (): void => void live[index]?.session.turn(24_000 + 4000 * Math.floor(write / live.length));
      times.push(await timeToChange(first, ".customview-tree .monaco-list-row", titleOf(index), grow));
    }
    rows.push(["Write to row", `${ms(quantile(times, 0.5))}, p95 ${ms(quantile(times, 0.95))}`]);
    for (const [index, each] of live.entries()) rows.push(await troubleIn([first, second], each, index));
  } finally {
    await editor.close();
  }
  rows.push(["Idle CPU", `${(await idleShare(home)).toFixed(2)}%`]);
  rmSync(home, { recursive: true, force: true });
  printTable(["Two windows, six sessions of three agents in four folders", "Result"], rows);
}
