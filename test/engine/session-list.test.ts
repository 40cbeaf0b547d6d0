import { join } from "node:path";
import { expect, test } from "vitest";
import { turnToNotify } from "../../src/core/verdict/notices";
import { Home } from "../support/home";
import { startEngine } from "../support/live";
import { claudeIn } from "../support/sessions";

const shown = ({ status }) => [status.session?.id, status.text.startsWith("Pinned")];

test("trouble elsewhere is marked until it ends or is dismissed, and its notice holds no longer", async () => {
  const home = new Home();
  claudeIn(home, "shop", "cart").turn("Fix the cart").save();
  const live = await startEngine(home);
  const mark = ({ status }) => status.others?.text;
  const feed = claudeIn(home, "blog", "feed");
  home.append(feed.turn("Add a feed", 196_000).save(), "{damaged\n");
  await live.until(mark).toBe("1 other session needs action");
  await live.until(() => live.notices).toMatchObject([{ session: "claude-code:feed", place: "no-window" }]);
  const [{ key }] = live.notices;
  expect([shown(live.snapshot), live.snapshot.problems, await live.service.noticeHolds(key)]).toEqual([
    ["cart", false],
    [],
    true,
  ]);

  feed.compact().turn("More", 30_000).save();
  await live.until(mark).toBeUndefined();
  expect(await live.service.noticeHolds(key)).toBe(false);
  feed.turn("More", 196_000).save();
  await live.until(mark).toBeDefined();
  await live.service.dismiss({ session: "claude-code:feed" });
  await live.until(mark).toBeUndefined();
});

test("a session that is shown gives way to the next prompt, and a pinned one does not", async () => {
  const home = new Home();
  const cart = claudeIn(home, "shop", "cart");
  cart.turn("Fix the cart").save();
  claudeIn(home, "blog", "feed").turn("Add a feed", 196_000).save();
  const live = await startEngine(home);
  const context = ({ status }) => status.sessions.sessions.find(({ id }) => id === "cart").context;

  await live.service.show("claude-code:feed");
  cart.reply("One more thing.", { context: 30_000 }).save();
  await live.until(context).toBe("15%");
  expect([shown(live.snapshot), live.snapshot.status.others]).toEqual([["feed", false], null]);
  cart.turn("More").save();
  await live.until(shown).toEqual(["cart", false]);

  await live.service.pin("claude-code:feed");
  cart.turn("More", 40_000).save();
  await live.until(context).toBe("20%");
  expect(shown(live.snapshot)).toEqual(["feed", true]);
  await live.service.pin(undefined);
  await live.until(shown).toEqual(["cart", false]);
});

test("the window that has a session's folder open goes first, even if another has the focus", async () => {
  const home = new Home();
  home.write("shop/.git/worktrees/wt-a/gitdir", join(home.path, "wt-a/.git"));
  claudeIn(home, "shop", "cart").turn("Fix the cart").save();
  const windows = [await startEngine(home), await startEngine(home, [join(home.path, "wt-a")])];
  claudeIn(home, "wt-a/src", "coupons").turn("Add coupons", 196_000).save();
  await expect
    .poll(() => windows.map(({ notices }) => notices[0]?.place), { timeout: 30_000 })
    .toEqual(["another-window", "this-window"]);
  const [owner, focused] = [turnToNotify("this-window", false), turnToNotify("no-window", true)];
  expect([owner.wait < focused.wait, owner.needsFocus, focused.needsFocus]).toEqual([true, false, true]);
});

test("the user's own limit counts what another project's subagent spends", async () => {
  const home = new Home();
  home.settings({ "budget.weekly": 1000 });
  const feed = claudeIn(home, "blog", "feed", 10_000);
  feed.turn("Add a feed").save();
  const live = await startEngine(home);
  await live.until(({ status }) => status.text).toContain("19% week");
  feed.prompt("More").delegate({});
  await live.until(({ status }) => status.text).toContain("38% week");
});

test("a session of another workspace is handed off into its own project, which ends its mark", async () => {
  const home = new Home();
  home.write("blog/feed.ts", "");
  claudeIn(home, "blog", "feed").turn("Add a feed", 196_000).save();
  const live = await startEngine(home);
  await live.until(({ status }) => status.others).not.toBeNull();
  const handoff = await live.service.handoff({ session: "claude-code:feed" });
  expect(handoff.folder).toBe(join(home.path, "blog/.leeway"));
  await live.service.saveHandoff(handoff);
  await live.until(({ status }) => status.others).toBeNull();
});
