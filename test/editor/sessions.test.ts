// The session list in a real editor, with two windows. The tests run in order.
import { join } from "node:path";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { Editor } from "../../scripts/editor-driver";
import { CodexLog } from "../support/codex";
import { Home } from "../support/home";
import { claudeIn } from "../support/sessions";

const home = new Home({ keep: true });
const [cart, feed, manual] = [
  claudeIn(home, "shop", "cart"),
  claudeIn(home, "blog", "feed"),
  claudeIn(home, "docs", "manual"),
];
let editor: Editor;
let shop: Awaited<ReturnType<Editor["open"]>>;
let blog: typeof shop;

const eventually = (read) => expect.poll(read, { timeout: 30_000 });
const textOf = (locator) =>
  eventually(async () => (await locator.allInnerTexts()).join("\n").replaceAll("\u00a0", " "));
const row = (title) => shop.sessionRows.filter({ hasText: title });

async function press(title, action) {
  await row(title).hover();
  await row(title).getByRole("button", { name: action }).click();
}

async function notifications(text) {
  const counts = [];
  for (const window of [shop, blog]) {
    await window.command("Notifications: Show Notifications");
    counts.push(await window.notification(text).count());
    await window.page.keyboard.press("Escape");
  }
  return counts;
}

beforeAll(async () => {
  home.write("blog/.git/HEAD", "ref: refs/heads/feed\n");
  cart.turn("Fix the cart", 40_000).save();
  feed.turn("Add a <b>feed</b> $(bug)", 50_000).save();
  manual.turn("Write the manual", 60_000).save();
  new CodexLog(home, "tax", { cwd: join(home.path, "api") })
    .prompt("Round the tax")
    .reply("Done.", 130_000, 0, 50)
    .save();
  editor = await Editor.launch(home.path);
  shop = await editor.open(home.project);
  blog = await editor.open(join(home.path, "blog"));
  await shop.openSidebar();
});

afterAll(async () => {
  await editor?.close();
  // The windows’ extension hosts outlive the server by a moment.
  await vi.waitFor(() => home.remove(), 30_000);
});

test("the tree and the dashboard list this workspace's sessions, and under them the others", async () => {
  const order = /This workspace.*Fix the cart.*shop.*Elsewhere.*Round the tax.*Codex.*Add a <b>feed.*blog \(feed\)/s;
  await textOf(shop.sessionRows).toMatch(order);
  await shop.command("Leeway: Open Dashboard");
  const dashboard = await shop.view("dashboard");
  await dashboard.getByRole("tab", { name: "All sessions" }).click();
  await textOf(dashboard.locator("#sessions")).toMatch(order);
});

test("trouble marks the other window's status bar, and notifies in the one that has its folder", async () => {
  feed.turn("More", 196_000).save();
  await textOf(shop.others).toContain("1 other session needs action");
  await blog.notification("Add a <b>feed").waitFor();
  await textOf(shop.status).toContain("20% context");
  await blog.command("Notifications: Clear All Notifications");
});

test("a session with no window notifies once, and Show does not pin it", async () => {
  manual.turn("More", 194_000).save();
  await eventually(async () => (await notifications("Write the manual")).toSorted()).toEqual([0, 1]);
  const [window, own] = (await notifications("Write the manual"))[0] ? [shop, cart] : [blog, feed];
  await window.command("Notifications: Show Notifications");
  await window.notification("Write the manual").getByRole("button", { name: "Show", exact: true }).click();
  await textOf(window.status).toContain("97% context");
  own.turn("Go on", own.context).save();
  await textOf(window.status).toContain(`${own.context / 2000}% context`);
  // That prompt moves its row up, which must not happen under the next test's click.
  if (own === feed) await textOf(shop.sessionRows).toMatch(/Add a.*Write the manual/s);
});

test("a click shows a session, a pin is named in the status bar, and a dismissal ends the mark", async () => {
  await row("Add a").click({ position: { x: 60, y: 10 } });
  await textOf(shop.status).toMatch(/^(?!.*Pinned).*98% context/s);
  await press("Add a", "Pin Session");
  await textOf(shop.status).toMatch(/Pinned.*98% context/);
  await press("Add a", "Unpin Session");
  await textOf(shop.status).toContain("20% context");
  await textOf(shop.others).toContain("2 other sessions need action");
  await press("Add a", "Dismiss");
  await textOf(shop.others).toContain("1 other session needs action");
  manual.compact().turn("More", 30_000).save();
  await shop.others.waitFor({ state: "hidden" });
});

test("the quick pick shows a session, and a row hands one off", async () => {
  await shop.command("Leeway: Select Session");
  await shop.pick("Write the manual");
  await textOf(shop.status).toMatch(/^(?!.*Pinned).*15% context/s);
  await press("Add a", "Hand Off");
  await textOf(shop.page.locator(".editor-instance .view-lines")).toContain("Add a");
});
