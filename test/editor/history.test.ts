// The History tab in a real editor. The tests share one window and run in order.
import { readdirSync } from "node:fs";
import axe from "axe-core";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { Editor } from "../../scripts/editor-driver";
import { DAY, dayKey, startOfDay, startOfWeek } from "../../src/core/calendar";
import { ClaudeLog } from "../support/claude";
import { Home } from "../support/home";

const LAST_TUESDAY = startOfDay(startOfWeek(Date.now(), -1), 1) + DAY / 2;
const PRICES = [{ model: "office", input: 0, output: 1000 }];
const home = new Home({ keep: true });
let editor: Editor;
let window: Awaited<ReturnType<Editor["open"]>>;
let sidebar: Awaited<ReturnType<typeof window.view>>;

const textOf = (locator) =>
  expect.poll(async () => (await locator.allInnerTexts()).join("\n").replace(/\s+/g, " "), { timeout: 30_000 });
const button = (name) => sidebar.getByRole("button", { name });
const tab = (name) => sidebar.getByRole("tab", { name }).click();
const rows = () => textOf(sidebar.locator(".history tbody tr"));

/** It costs a dollar for each thousand tokens of output. */
function spend(id, project, dollars, prompt = `Work on ${id}`) {
  const log = Object.assign(new ClaudeLog(home, id, project), { time: LAST_TUESDAY, model: "office" });
  log
    .prompt(prompt)
    .reply("Done.", { output: 1000 * dollars })
    .save();
}

beforeAll(async () => {
  new ClaudeLog(home).turn("Fix the cart", 50_000).save();
  spend("client", "/client/app", 60, "Fix <img src=x onerror=alert(1)> the login");
  spend("own", "/own/app", 20);
  for (let n = 10; n < 30; n++) spend(`s${n}`, `/p${n}`, 1);
  editor = await Editor.launch(home.path, { "leeway.prices": PRICES });
  window = await editor.open(home.project);
  sidebar = await window.openSidebar();
  await tab("History");
});

afterAll(async () => {
  await editor?.close();
  // The extension host outlives the server by a moment, and may still be writing.
  await vi.waitFor(() => home.remove(), 10_000);
});

test("what last week cost can be read at once, and one click gives it by project", async () => {
  await textOf(button(/^Last week/)).toBe("Last week $100.00");
  await textOf(sidebar.locator(".history")).toMatch(/As of \d\d:\d\d/);
  await button(/^Last week/).click();
  await rows().toMatch(/^client\/app \$60\.00 60K own\/app \$20\.00/);
  await button("Show more (7 projects left)").click();
  await rows().toContain("p29");
});

test("a project opens to its sessions, and a session to its report, while the status bar stays", async () => {
  await button("client/app").press("Enter");
  await button(/^Fix <img/).press("Enter");
  await textOf(sidebar.locator(".history")).toMatch(/office \$60\.00.*Largest steps.*the login/is);
  expect(await sidebar.evaluate(() => document.activeElement.id)).toBe("history-trail");
  await sidebar.evaluate(axe.source);
  expect((await sidebar.evaluate(() => globalThis.axe.run(".history"))).violations).toEqual([]);
  await button("Open in full").click();
  await textOf(window.page.locator(".editor-instance .view-lines")).toContain("Reported usage");
  await textOf(window.status).toContain("25% context");
  await textOf(sidebar.locator("#leeway > :first-child")).toContain("Fix the cart");
  await sidebar.getByRole("navigation").getByRole("button", { name: "Last week" }).click();
  await rows().toContain("own/app");
});

test("Export saves the dates and the groupings that are on show", async () => {
  const day = dayKey(LAST_TUESDAY);
  await sidebar.getByLabel("First day").fill(day);
  await textOf(sidebar.getByRole("navigation")).toContain(`${day} to `);
  await sidebar.getByLabel("Last day").fill(day);
  await textOf(sidebar.getByRole("navigation")).toBe(day);
  await sidebar.getByLabel("Group by").selectOption("By model");
  await rows().toMatch(/^office/);
  await sidebar.getByLabel("Then by").selectOption("Then by project");
  await rows().toMatch(/^office \$100\.00 102K client\/app/);
  await button("Tokens").click();
  await rows().toMatch(/^office 102K \$100\.00/);

  await button("Export").click();
  await window.pick("Usage as CSV");
  await window.page.locator(".quick-input-widget").getByRole("button", { name: "OK" }).click();
  const name = `leeway-usage-by-model-and-project-from-${day}-to-${day}.csv`;
  await expect.poll(() => readdirSync(home.project), { timeout: 30_000 }).toContain(name);
  home.settings({ prices: PRICES });
  const printed = home.run(["usage", day, "--by", "model,project", "--csv"]).stdout;
  expect(home.read(`shop/${name}`)).toBe(`\ufeff${printed}`);
});

test("showing the tab counts what another project has spent meanwhile", async () => {
  await tab("Steps");
  spend("far", "/far", 5);
  await tab("History");
  await textOf(button(/^All time/)).toBe("All time 108K");
});
