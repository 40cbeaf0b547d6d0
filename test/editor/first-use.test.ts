// The walkthrough in a real editor, on a machine with no agent.
import { mkdirSync } from "node:fs";
import { afterAll, expect, test, vi } from "vitest";
import { Editor } from "../../scripts/editor-driver";
import { Home } from "../support/home";

const home = new Home({ keep: true });
let editor: Editor;

afterAll(async () => {
  await editor?.close();
  // The extension host outlives the server by a moment, and may still be writing.
  await vi.waitFor(() => home.remove(), 10_000);
});

test("each step works in its order, and is ticked only once it is done", async () => {
  mkdirSync(home.project, { recursive: true });
  editor = await Editor.launch(home.path);
  const window = await editor.open(home.project);
  const { page } = window;
  const eventually = (read) => expect.poll(read, { timeout: 30_000 });
  const ticks = () => eventually(() => page.locator(".getting-started-step .complete").count());
  async function take(title, button) {
    // Not by its tab, which in a new profile leads to the editor's own walkthrough.
    await window.command("Welcome: Open Walkthrough...");
    await page.getByPlaceholder(/walkthrough/).waitFor();
    await window.pick("Get started with Leeway");
    await page.locator(".getting-started-step .step-title", { hasText: title }).click();
    // A step takes the focus once it has unfolded, which would close a list that is opened sooner.
    await page.waitForTimeout(1500);
    await page.getByRole("button", { name: button, exact: true }).click();
  }

  await take("See how much room", "Play the Demo");
  await eventually(() => window.status.innerText()).toContain("Demo");
  await take("Hand off", "Preview a Handoff");
  await eventually(() => page.locator(".editor-instance .view-lines").innerText()).toMatch(/euros.and.pounds/);
  await take("Set a budget", "Set Budget");
  await window.pick("Week");
  await ticks().toBe(2);
  await window.type("Set Budget: Week", "2M");
  await ticks().toBe(3);
  const sidebar = await window.view("sidebar");
  await eventually(() => sidebar.locator("#leeway").innerText()).toMatch(
    /^(?!.*(?:this session|Go on)).*No session yet/s,
  );
  await take("Let the agent see", "Connect Agent");
  await window.pick("Claude Code");
  await window.pick(/^Connect$/);
  await window.notification("Claude Code is connected").waitFor();
  await ticks().toBe(4);
});
