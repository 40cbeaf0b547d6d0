// Kinds of workspace, and the editor's own chat, in a real editor.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { Editor } from "../../scripts/editor-driver";
import { ClaudeLog } from "../support/claude";
import { Home } from "../support/home";

const textOf = (locator) =>
  expect.poll(async () => (await locator.allInnerTexts()).join("\n").replace(/\s+/g, " "), { timeout: 30_000 });

function newHome() {
  const home = new Home({ keep: true });
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=T", "-c", "user.email=t@example.org", ...args], {
      cwd: home.project,
      stdio: "pipe",
    });
  git("init", "-b", "coupons");
  git("commit", "--allow-empty", "-m", "Start");
  return Object.assign(home, { git });
}

async function launch(home, ...options) {
  const editor = await Editor.launch(home.path, ...options);
  onTestFinished(async () => {
    await editor.close();
    // The extension host outlives the server by a moment, and may still be writing.
    await vi.waitFor(() => home.remove(), 10_000);
  });
  return editor;
}

test("an untrusted workspace is watched, but sets nothing and runs no git", async () => {
  const home = newHome();
  home.write("shop/.vscode/settings.json", { "leeway.contextWindow": 1_000_000 });
  new ClaudeLog(home).turn("Fix the cart", 50_000).save();
  const editor = await launch(home, { "security.workspace.trust.startupPrompt": "never" }, true);
  const window = await editor.open(home.project, { width: 1280, height: 1400 });
  const preview = window.page.locator(".editor-instance .view-lines");
  await textOf(window.page.locator(".statusbar")).toMatch(/Restricted Mode.*25% context/);
  await window.command("Leeway: Hand Off to a New Session");
  await textOf(preview).toMatch(/^(?!.*coupons).*## Detail/);

  await window.command("Workspaces: Manage Workspace Trust");
  await window.page
    .getByRole("button", { name: /^Trust/ })
    .first()
    .click();
  await textOf(window.status).toContain(" 5% context");
});

test("a workspace of several folders follows each of them, and outlives a removed worktree", async () => {
  const home = newHome();
  const [blog, worktree] = [join(home.path, "blog"), join(home.path, "shop-tax")];
  home.write("blog/README.md", "");
  home.git("worktree", "add", worktree);
  const workspace = home.write("all.code-workspace", { folders: [{ path: "shop" }, { path: "blog" }] });
  const prompted = (id, cwd, title, context) =>
    Object.assign(new ClaudeLog(home, id, cwd), { time: Date.now() })
      .turn(title, context)
      .save();
  prompted("feed", blog, "Add a feed", 30_000);
  const window = await (await launch(home)).open(workspace);
  const sidebar = await window.openSidebar();
  await textOf(window.status).toContain("15% context");

  prompted("tax", worktree, "Add the tax", 50_000);
  await textOf(sidebar.locator(".picker")).toMatch(/Add the tax.*shop \(shop-tax\)/);
  home.git("worktree", "remove", worktree);
  await window.command("Leeway: Hand Off to a New Session");
  await textOf(window.page.locator(".editor-instance .view-lines")).toContain("Add the tax");
  await window.page.keyboard.press("Control+S");
  await window.notification("The handoff is saved").waitFor();
  expect(home.read("shop/.leeway/MEMORY.md")).toContain("Add the tax");

  prompted("cart", home.project, "Fix the cart", 70_000);
  await textOf(window.status).toContain("35% context");
  expect(await sidebar.locator(".problems").count()).toBe(0);
});

/** Offers one model to the editor, and says which of Leeway's tools the editor has. */
const NEIGHBOUR = `
  const vscode = require("vscode");
  const model = { id: "claude-haiku-4-5", name: "Haiku", family: "haiku", version: "1", maxInputTokens: 1e5, maxOutputTokens: 1e3, capabilities: {} };
  exports.activate = () => {
    vscode.lm.registerLanguageModelChatProvider("neighbour", { provideLanguageModelChatInformation: () => [model] });
    const item = vscode.window.createStatusBarItem("tools");
    setInterval(() => Object.assign(item, { text: "Tools: " + vscode.lm.tools.filter(({ name }) => /check_budget/.test(name)).length }).show(), 200);
  };`;

test("the editor starts Leeway's MCP server, and routing chooses among the editor's models", async () => {
  const home = newHome();
  home.write("editor/extensions/test.neighbour-1.0.0/main.js", NEIGHBOUR);
  home.write("editor/extensions/test.neighbour-1.0.0/package.json", {
    ...{ name: "neighbour", publisher: "test", version: "1.0.0", engines: { vscode: "^1.99.0" }, main: "main.js" },
    activationEvents: ["onStartupFinished"],
    contributes: { languageModelChatProviders: [{ vendor: "neighbour", displayName: "Neighbour" }] },
  });
  const window = await (await launch(home, { "chat.disableAIFeatures": false })).open(home.project);
  const tools = window.page.locator('[id="test.neighbour.tools"]');
  await textOf(tools).toContain("Tools: 0");

  await window.command("Leeway: Route a Task");
  await window.type("What should the subagent do", "Rename a variable");
  await window.page
    .locator(".quick-input-widget", { hasText: "would be costly" })
    .getByRole("button", { name: "OK" })
    .click();
  await window.pick("INTERNAL");
  await window.notification("Dispatch to claude-haiku-4-5").waitFor();

  await window.command("Leeway: Connect Agent");
  await window.pick("This editor’s chat");
  await window.notification("now offered").waitFor();
  await window.command("MCP: List Servers");
  await window.pick("Leeway");
  await window.pick("Start Server");
  await textOf(tools).toContain("Tools: 1");
});
