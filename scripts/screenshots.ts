// Takes the README's pictures, of the demo in a real editor.
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Editor } from "./editor-driver";
import { run } from "./run";

const DEMO_LENGTH_MS = 75_000;

async function main(): Promise<void> {
  const home = mkdtempSync(join(tmpdir(), "leeway-screenshots-"));
  mkdirSync(join(home, "shop"));
  const editor = await Editor.launch(home, { "workbench.colorTheme": "Dark Modern", "window.title": "shop" });
  const window = await editor.open(join(home, "shop"), { width: 1400, height: 1000 }, 1.5);
  await window.command("Leeway: Play Demo Session");
  await sleep(DEMO_LENGTH_MS);
  await window.command("Leeway: Open Dashboard");
  const [sidebar, dashboard] = [await window.view("sidebar"), await window.view("dashboard")];

  for (const [name, theme, sidebarTab, dashboardTab] of [
    ["dark", "Dark Modern", "Routes", "This session"],
    ["light", "Light Modern", "Steps", "History"],
  ] as const) {
    await window.useTheme(theme);
    await window.command("Notifications: Clear All Notifications");
    await sidebar.getByRole("tab", { name: sidebarTab }).click();
    await dashboard.getByRole("tab", { name: dashboardTab }).click();
    await window.page.mouse.move(900, 55);
    await sleep(1000);
    await window.page.screenshot({ path: `docs/images/${name}.png` });
  }
  await editor.close();
  rmSync(home, { recursive: true, force: true, maxRetries: 5 });
}

run("npx tsx scripts/package.ts");
void main();
