// The packaged extension in a real editor. The tests share one window and run in order, as one user's day.
import { execFileSync } from "node:child_process";
import { chmodSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import axe from "axe-core";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { Editor } from "../../scripts/editor-driver";
import { ClaudeLog } from "../support/claude";
import { Home, source } from "../support/home";

const home = new Home({ keep: true });
const log = new ClaudeLog(home);
let editor: Editor;
let window: Awaited<ReturnType<Editor["open"]>>;
let sidebar: Awaited<ReturnType<typeof window.view>>;

const eventually = (read) => expect.poll(read, { timeout: 30_000 });
const textOf = (locator) =>
  eventually(async () => (await locator.allInnerTexts()).join("\n").replaceAll("\u00a0", " "));
const clipboard = () => eventually(() => window.page.evaluate(() => navigator.clipboard.readText()));
const report = () => textOf(window.page.locator(".editor-instance .view-lines"));
const tab = (name) => sidebar.getByRole("tab", { name }).click();

async function openFile(name) {
  await window.command("Go to File...");
  await window.page.locator(".quick-input-box input").fill(join(home.project, name));
  await window.pick(name);
}

beforeAll(async () => {
  home.write("shop/plan.md", ["a", "b", "c", "d", "e", "a"].map((name) => `- [ ] Build src/${name}.ts\n`).join(""));
  editor = await Editor.launch(home.path);
  window = await editor.open(home.project);
  sidebar = await window.openSidebar();
});

afterAll(async () => {
  await editor?.close();
  // The extension host outlives the server by a moment, and may still be writing.
  await vi.waitFor(() => home.remove(), 10_000);
});

test("with no session, the sidebar says what to do, and the command asks for signals", async () => {
  await textOf(sidebar.locator(".empty")).toMatch(/No session yet.*Prompt a coding agent in shop/s);
  await window.command("Leeway: Should I Start a New Session?");
  await window.pick("Four or more exploration");
  await window.page.locator(".quick-input-widget").getByRole("button", { name: "OK" }).click();
  await window.type("How many tasks", "15");
  await window.notification("START AFRESH: ≈60–80%").waitFor();
});

test("a transcript that grows moves the status bar, the chart and the verdict", async () => {
  log.prompt("Fix <img src=x onerror=alert(1)> [totals](command:workbench.action.quit)").read("cart.ts", source(900));
  log.delegate({ model: "opus" }, "claude-haiku-4-5").reply("Done.", { context: 50_000 }).save();
  await textOf(window.status).toContain("25% context");
  await tab("Context");
  const picture = () => sidebar.locator("canvas").evaluate((canvas) => canvas.toDataURL());
  const before = await picture();

  log.turn("Add coupons", 140_000).save();
  await textOf(window.status).toContain("70% context");
  await textOf(sidebar.locator(".verdict h2")).toBe("Start afresh");
  await eventually(picture).not.toBe(before);
});

test("markup in a prompt stays text, in the notification and in the sidebar", async () => {
  const notice = window.notification("Hand off to a new session").filter({ hasText: "Claude Code" });
  await textOf(notice).toContain("<img src=x");
  expect([
    await notice.locator(".notification-list-item-message a").count(),
    await sidebar.locator("img, a").count(),
  ]).toEqual([0, 0]);
  await window.command("Notifications: Clear All Notifications");
});

test("the tooltip is a table that says each figure once, and its links work", async () => {
  await textOf(sidebar.locator(".tile", { hasText: "This session" })).toMatch(/\$\d/);
  await window.status.hover();
  const tooltip = window.page.locator(".workbench-hover");
  await textOf(tooltip.locator("tr", { hasText: "Context" })).toMatch(/70%\s+140K of 200K/);
  expect((await tooltip.innerText()).match(/70%/g)).toHaveLength(1);
  expect(await tooltip.locator("a").allInnerTexts()).toEqual(["Hand off", "Why?", "Dashboard"]);
  await tooltip.getByText("Why?").click();
  await textOf(sidebar.locator("#why")).toContain("Go on, compact or start afresh");
  await sidebar.getByRole("button", { name: "Why?" }).click();
});

test("the tracker moves the status bar, and a damaged one is named", async () => {
  home.write("shop/State/token_tracker.json", { current_day: 190_000 });
  await textOf(window.status).toContain("70% context · 95% today");
  await textOf(sidebar.locator(".verdict h2")).toMatch(/wait/i);
  home.write("shop/State/token_tracker.json", { current_day: -1 });
  await textOf(sidebar.locator(".problems")).toContain("current_day is -1");
  home.write("shop/State/token_tracker.json", { current_day: 82_000 });
  await textOf(window.status).toContain("41% today");
});

test("the tabs show steps, routes and history, by keyboard too", async () => {
  await tab("Steps");
  const { keyboard } = window.page;
  await textOf(sidebar.locator(".largest")).toContain("Largest: step 1, Fix");
  for (const key of ["Tab", "Enter", "Tab", "Tab", "Tab", "Tab", "Enter"]) await keyboard.press(key);
  await textOf(sidebar.locator(".steps [open] .saving")).toContain("cart.ts was read whole");
  await tab("Steps");
  await keyboard.press("ArrowRight");
  await textOf(sidebar.locator(".dispatch")).toMatch(
    /claude-haiku-4-5 answered · the call named opus.*Asked for opus/s,
  );
  await window.page.keyboard.press("End");
  await textOf(sidebar.locator("table")).toContain("shop");
  await textOf(sidebar.locator(".habits")).toMatch(/worth changing in 1 session/);
});

test("a step opens its place in the transcript, and the summary can be copied", async () => {
  await tab("Steps");
  const step = sidebar.locator(".steps details", { hasText: "Add coupons" });
  await step.locator("summary").press("Enter");
  await step.getByRole("button", { name: "Open in the transcript" }).press("Enter");
  await textOf(window.page.locator('[id="status.editor.selection"]')).toContain("Ln 7");
  await window.page.locator('.tab.active [class*="iconBadge"]').waitFor();
  await window.page.keyboard.type("x");
  await window.page
    .getByText(/set read-only in this session/)
    .first()
    .waitFor();
  await window.command("Leeway: Copy Token Summary");
  await clipboard().toContain("| 2 | Add coupons |");
});

test("the focus comes back from the list of sessions", async () => {
  await sidebar.locator(".picker").press("Enter");
  await window.page.getByPlaceholder(/Show a session/).press("Escape");
  await expect.poll(() => sidebar.evaluate(() => document.hasFocus()), { timeout: 10_000 }).toBe(true);
});

test("a plan has a lens, its waves are drawn, and its text can be estimated", async () => {
  await openFile("plan.md");
  await window.page.locator(".codelens-decoration a", { hasText: /6.tasks.left/ }).click();
  await textOf(sidebar.locator("#waves")).toMatch(/Wave 1.*5\. Build src\/e\.ts.*Wave 2/s);
  await window.command("Leeway: Estimate Tokens in Selection");
  await window.notification(/plan\.md: ≈\d+–\d+ tokens/).waitFor();
});

const handoffs = () => readdirSync(join(home.project, ".leeway")).filter((name) => name.startsWith("handoff-"));
const previewTabs = () => window.page.locator(".tab", { hasText: "handoff-" });

async function addToPreview(text) {
  await window.page.keyboard.press("Control+End");
  await window.page.keyboard.insertText(text);
  await report().toContain(text);
}

test("a handoff is previewed, then saved, and its resume prompt is copied", async () => {
  await sidebar.locator("vscode-button", { hasText: "Hand off" }).click();
  await window.page.locator(".codelens-decoration a", { hasText: /Save.the.handoff/ }).click();
  await clipboard().toMatch(/\.leeway\/handoff-.* the plan in plan\.md/);
  expect(readdirSync(join(home.project, ".leeway"))).toContain("MEMORY.md");
  await textOf(window.notification("The resume prompt is copied")).toMatch(/Paste it(?!.*\/clear)/s);
});

test("the agent can be connected from there, and then Ctrl+S and /clear are enough", async () => {
  await window.notification("Paste it").getByRole("button", { name: "Connect Claude Code" }).click();
  await window.pick(/^Connect$/);
  await window.notification("Claude Code is connected").waitFor();
  await sidebar.locator("vscode-button", { hasText: "Hand off" }).click();
  await report().toContain("type: project");
  await window.page.keyboard.press("Control+S");
  await window.notification("Type /clear in Claude Code").waitFor();
  expect([handoffs().length, await previewTabs().count()]).toEqual([2, 0]);

  const leeway = join(home.path, ".local/share/leeway/bin/leeway");
  const start = { hook_event_name: "SessionStart", source: "clear", session_id: "next", cwd: home.project };
  const options = { input: JSON.stringify(start), env: home.env, encoding: "utf8" };
  expect(execFileSync(leeway, ["hook"], options)).toContain("type: project");
  execFileSync(leeway, ["disconnect", "claude-code"], { env: home.env });
});

test.each(["with", "without"])("two previews keep their edits through a reload, %s auto-save", async (mode) => {
  const before = handoffs();
  for (const [index, note] of ["First note", "Second note"].entries()) {
    await window.command("Leeway: Hand Off to a New Session");
    await eventually(() => previewTabs().count()).toBe(index + 1);
    await report().toMatch(/type: project(?!.*First note)/s);
    await addToPreview(note);
  }
  expect(new Set(await previewTabs().allInnerTexts()).size).toBe(2);
  // The editor saves, or backs up, a second after the last key.
  await sleep(3000);
  await eventually(() => window.page.locator(".tab.dirty").count()).toBe(mode === "with" ? 0 : 2);
  await Promise.all([window.page.waitForEvent("load"), window.command("Developer: Reload Window")]);
  await report().toContain("Second note");
  expect(handoffs()).toEqual(before);

  await window.page.locator(".editor-actions").getByRole("button", { name: "Save Handoff" }).click();
  await eventually(() => previewTabs().count()).toBe(1);
  await previewTabs().click();
  await report().toContain("First note");
  await window.page.keyboard.press("Control+S");
  await eventually(() => previewTabs().count()).toBe(0);
  const added = handoffs().filter((name) => !before.includes(name));
  expect(added.map((name) => home.read(`shop/.leeway/${name}`).split("\n").at(-1))).toEqual([
    "First note",
    "Second note",
  ]);
  await window.command("File: Toggle Auto Save");
  sidebar = await window.view("sidebar");
});

test("a preview that cannot be saved stays open, and one that is discarded writes nothing", async () => {
  const before = handoffs();
  const index = join(home.project, ".leeway/MEMORY.md");
  chmodSync(index, 0o444);
  await window.command("Leeway: Hand Off to a New Session");
  await report().toContain("type: project");
  await addToPreview("Third note");
  await window.page.keyboard.press("Control+S");
  await window.notification("MEMORY.md: it is read-only").waitFor();
  await report().toContain("Third note");
  chmodSync(index, 0o644);
  await addToPreview(", and more");
  await window.page.locator(".editor-actions").getByRole("button", { name: "Discard Handoff" }).click();
  await eventually(() => previewTabs().count()).toBe(0);
  expect(handoffs()).toEqual(before);
  await window.command("Notifications: Clear All Notifications");
  await openFile("plan.md");
});

test("a budget that is set shows in the sidebar and reaches the command line", async () => {
  await window.command("Leeway: Set Budget");
  await window.pick("Week");
  await window.pick("Another amount");
  await window.type("Set Budget", "1.500");
  await window.type("could mark thousands", "2M");
  await eventually(() => sidebar.getByRole("meter", { name: "Weekly limit" }).count()).toBeGreaterThan(1);
  expect(JSON.parse(home.read(".local/share/leeway/settings.json"))).toEqual({ "budget.weekly": 2_000_000 });
});

test("a task is routed, usage is exported and the diagnostics are shown", async () => {
  await window.command("Leeway: Route a Task");
  await window.type("What should the subagent do", "Rename a variable");
  await window.page
    .locator(".quick-input-widget", { hasText: "A mistake would be costly" })
    .getByRole("button", { name: "OK" })
    .click();
  await window.pick("INTERNAL");
  await window.notification("Dispatch to claude-haiku-4-5, as a light task").waitFor();

  await window.command("Leeway: Export");
  await window.pick("Usage as CSV");
  await window.pick("By model");
  await window.pick("All time");
  await window.page.locator(".quick-input-widget", { hasText: "plan.md" }).getByRole("button", { name: "OK" }).click();
  await eventually(() => home.read("shop/leeway-usage-by-model.csv")).toContain("claude-haiku-4-5,10,");

  await window.command("Leeway: Show Diagnostics");
  await report().toMatch(/Problems|session here/);
  await window.command("View: Close Editor");
});

test("a routed brief is shown redacted, and reaches no file", async () => {
  await window.command("Leeway: Route a Task");
  await window.type("What should the subagent do", "Migrate the zebra ledger with DB_PASS=Vq7mLx29tR");
  await window.page
    .locator(".quick-input-widget", { hasText: "A mistake would be costly" })
    .getByRole("button", { name: "OK" })
    .click();
  await window.pick("INTERNAL");
  await window.notification("Redact first").getByRole("button", { name: "Why?" }).click();
  await report().toMatch(/zebra ledger with DB_PASS=\[redacted/);
  await window.command("View: Close Editor");

  const files = readdirSync(home.path, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
  expect(files.some((path) => path.endsWith("exthost.log"))).toBe(true);
  expect(files.filter((path) => readFileSync(path).includes("zebra ledger"))).toEqual([]);
});

test("connecting an agent shows the change first, and disconnecting undoes it", async () => {
  const settings = home.write(".claude/settings.json", "{ // mine\n}");
  for (const verb of ["Connect", "Disconnect"]) {
    const before = home.read(settings);
    await window.command(`Leeway: ${verb} Agent`);
    await window.pick("Claude Code");
    await textOf(window.page.locator(".editor-instance .view-lines")).toContain("at hooks.UserPromptSubmit");
    expect(home.read(settings)).toBe(before);
    await window.page.locator(".editor-instance").click({ position: { x: 200, y: 300 } });
    await window.pick(new RegExp(`^${verb}$`));
    await window.notification(`Claude Code is ${verb.toLowerCase()}ed`).waitFor();
  }
  expect(home.read(settings)).toBe("{ // mine\n}");
});

async function violationsIn(view) {
  await view.evaluate(axe.source);
  const { violations } = await view.evaluate(() => globalThis.axe.run("#leeway", { iframes: false }));
  return violations.map(({ id, nodes: [first] }) => `${id} ${first.target} ${first.failureSummary}`);
}

test.each(["Light Modern", "Dark High Contrast", "Light High Contrast", "Dark Modern"])(
  "every screen passes axe in %s",
  async (theme) => {
    await window.useTheme(theme);
    await window.command("Leeway: Open Dashboard");
    const dashboard = await window.view("dashboard");
    for (const name of ["This session", "Routes", "All sessions", "History"]) {
      await dashboard.getByRole("tab", { name }).click();
      if (name === "History") await dashboard.locator(".history table").waitFor();
      expect(await violationsIn(dashboard), name).toEqual([]);
    }

    await sidebar.getByRole("button", { name: "Why?" }).click();
    for (const name of ["Steps", "Context", "Routes", "History"]) {
      await tab(name);
      expect(await violationsIn(sidebar), name).toEqual([]);
      expect(await sidebar.evaluate(() => document.body.scrollWidth - document.body.clientWidth), name).toBe(0);
    }
  },
);

test("the demo plays, and leaving it brings the user's session back", async () => {
  await window.command("Leeway: Play Demo Session");
  await textOf(window.status).toMatch(/Demo: .*\d+% context/);
  await window.command("Leeway: Export");
  await window.notification("are made up").waitFor();
  await window.command("Leeway: Show Diagnostics");
  await report().toMatch(/^(?!.*leeway-demo-).*Problems/s);
  await sidebar.getByRole("button", { name: "Leave it" }).click();
  await textOf(window.status).toMatch(/^(?!.*Demo).*70% context/);
});

test("an engine that crashes is started again", async () => {
  const extensions = join(editor.profile, "extensions");
  const worker = join(
    extensions,
    readdirSync(extensions).find((name) => name.startsWith("leeway")),
    "dist/engine-worker.js",
  );
  const sound = home.read(worker);
  home.write(worker, 'throw new Error("broken")');
  await window.page.reload();
  await eventually(() => window.status.getAttribute("aria-label")).toContain("restarting, because broken");
  home.write(worker, sound);
  await textOf(window.status).toContain("70% context");
});
