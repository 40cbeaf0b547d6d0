// The packaged extension in code-server, with the large history present.

import { execFileSync } from "node:child_process";
import { readFileSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import { obtainCodeServer, prepareProfile } from "../code-server";
import { Editor, type EditorWindow } from "../editor-driver";
import { quantile } from "../statistics";
import { LiveSession } from "./live-session";
import { forget, HOME, ms, PROJECT, printTable, put, SCRATCH, startEngine } from "./rig";

const APPENDS = 60;
const IDLE_SECONDS = 300;
const DELAYS = join(SCRATCH, "delays");

async function appendToStatusBar(window: EditorWindow, session: LiveSession): Promise<string> {
  const times: number[] = [];
  for (let append = 0; append < APPENDS; append++) {
    const percent = 10 + (append % 25);
    const watch = `new Promise((seen) => new MutationObserver((_, self) => {
      if (!document.getElementById("leeway.leeway.status").textContent.includes("${percent}% context")) return;
      self.disconnect();
      seen(Date.now());
    }).observe(document.querySelector(".statusbar"), { subtree: true, childList: true, characterData: true }))`;
    const seen = window.page.evaluate<number>(watch);
    await sleep(250);
    const start = Date.now();
    session.turn(percent * 2000);
    times.push((await seen) - start);
  }
  return `${ms(quantile(times, 0.5))}, p95 ${ms(quantile(times, 0.95))}`;
}

async function openSidebar(window: EditorWindow): Promise<number> {
  await window.page.evaluate(
    'addEventListener("click", () => (globalThis.clickedAt = Date.now()), { capture: true, once: true })',
  );
  const sidebar = await window.openSidebar();
  const drawnAt = await sidebar.evaluate<number>(
    'performance.timeOrigin + performance.getEntriesByName("leeway-drawn")[0].startTime',
  );
  const time = drawnAt - (await window.page.evaluate<number>("clickedAt"));
  await window.command("View: Show Explorer");
  await sleep(1000);
  return time;
}

/** The engine alone, in this process: the editor's own polling would drown it in the extension host. */
export async function idleShare(home = HOME): Promise<number> {
  const worker = await startEngine(home);
  await sleep(45_000);
  const before = process.cpuUsage();
  await sleep(IDLE_SECONDS * 1000);
  const { user, system } = process.cpuUsage(before);
  await worker.terminate();
  return (user + system) / IDLE_SECONDS / 1e4;
}

/** A second extension in the same host, which logs the longest that its thread was kept waiting in each second. */
function installProbe(): void {
  rmSync(join(HOME, "editor"), { recursive: true, force: true });
  const folder = join(SCRATCH, "probe");
  const manifest = {
    name: "probe",
    publisher: "leeway",
    version: "1.0.0",
    engines: { vscode: "^1.99.0" },
    main: "main.js",
    activationEvents: ["onStartupFinished"],
  };
  put(join(folder, "package.json"), JSON.stringify(manifest));
  put(
    join(folder, "main.js"),
    `require("vscode");
    const delay = require("perf_hooks").monitorEventLoopDelay({ resolution: 1 });
    exports.activate = () => {
      delay.enable();
      const timer = setInterval(() => {
        require("fs").appendFile(${JSON.stringify(DELAYS)}, delay.max / 1e6 + "\\n", () => {});
        delay.reset();
        if (require("fs").existsSync(${JSON.stringify(`${DELAYS}.stop`)})) [clearInterval(timer), delay.disable()];
      }, 1000);
    };`,
  );
  execFileSync(
    resolve("node_modules/.bin/vsce"),
    ["package", "--no-dependencies", "--allow-missing-repository", "--skip-license", "--out", "probe.vsix"],
    { cwd: folder, stdio: "ignore" },
  );
  const [program, ...launch] = obtainCodeServer();
  execFileSync(
    program,
    [...launch, ...prepareProfile(join(HOME, "editor")), "--install-extension", join(folder, "probe.vsix")],
    { env: { HOME }, stdio: "ignore" },
  );
  rmSync(`${DELAYS}.stop`, { force: true });
}

/** The editor's figure includes waiting for other extensions, which the probe shows, since it does nothing. */
async function activationTimes(window: EditorWindow): Promise<string> {
  const reports: string[][] = [];
  for (let reload = 0; reload < 9; reload++) {
    await window.page.reload();
    await window.status.waitFor();
    await window.command("Developer: Show Running Extensions");
    await sleep(2000);
    reports.push(await window.page.locator(".runtime-extensions-editor .monaco-list-row").allInnerTexts());
    await window.command("View: Close Editor");
  }
  const median = (name: string): string =>
    ms(
      quantile(
        reports
          .flat()
          .filter((row) => row.startsWith(name))
          .map((row) => Number(/(\d+)ms/.exec(row)?.[1])),
        0.5,
      ),
    );
  return `${median("Leeway")}; an empty extension, ${median("probe")}`;
}

/** With no live session, since the window before a reload would still be reading it on the same two cores. */
export async function benchActivation(): Promise<void> {
  installProbe();
  put(`${DELAYS}.stop`, "");
  const editor = await Editor.launch(HOME);
  try {
    printTable(
      ["Editor, with a 1 GB history", "Result"],
      [["Activation, as the editor reports it", await activationTimes(await editor.open(PROJECT))]],
    );
  } finally {
    await editor.close();
  }
}

export async function benchEditor(): Promise<void> {
  forget()();
  const session = new LiveSession("live").fill(50).turn(10_000);
  installProbe();
  const editor = await Editor.launch(HOME);
  const rows: string[][] = [];
  try {
    const window = await editor.open(PROJECT);
    await sleep(10_000);

    put(DELAYS, "");
    rows.push(["Append to status bar", await appendToStatusBar(window, session)]);
    const headers: number[] = [];
    for (let opening = 0; opening < 6; opening++) headers.push(await openSidebar(window));
    rows.push(["Sidebar drawn", `${ms(quantile(headers.slice(1), 0.5))}, the first time ${ms(headers[0] as number)}`]);
    await window.openSidebar();
    rows.push(["Append to status bar, sidebar open", await appendToStatusBar(window, session)]);
    const delays = readFileSync(DELAYS, "utf8").trim().split("\n").map(Number);
    rows.push([
      "Longest wait of the host’s thread in a second",
      `${ms(quantile(delays, 0.5))}, worst ${ms(Math.max(...delays))}`,
    ]);
    put(`${DELAYS}.stop`, "");
  } finally {
    await editor.close();
  }
  rows.push(["Idle CPU", `${(await idleShare()).toFixed(2)}%`]);
  session.remove();
  printTable(["Editor, with a 50 MB session and a 1 GB history", "Result"], rows);
}
