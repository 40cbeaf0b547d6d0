import { expect, test } from "vitest";
import { CodexLog } from "../support/codex";
import { Home, usage } from "../support/home";

test("cached input is split out, and a repeated counter adds nothing", async () => {
  const home = new Home();
  new CodexLog(home)
    .prompt("Fix")
    .reply("A", 1000, 400, 50)
    .counters()
    .counters()
    .prompt("Again")
    .reply("B", 1000, 400, 50)
    .save();
  expect((await home.usage()).totals).toEqual(usage(1200, 800, 0, 100));
});

test("the percentage takes 12,000 off both sides, as Codex does", async () => {
  const home = new Home();
  new CodexLog(home).prompt("Fix the cart").reply("Done.", 135_000, 0, 200).save();
  expect((await home.look()).context).toMatchObject({
    tokens: 135_200,
    window: 258_400,
    percent: 50,
    basis: "reported",
  });
});

test("a fork that replays its parent counts only its own turns", async () => {
  const home = new Home();
  const parent = new CodexLog(home, "0100-parent").prompt("Fix", "0101-turn").reply("A", 1000, 0, 50);
  const fork = new CodexLog(home, "0200-fork", { forked_from_id: "0100-parent" });
  fork.records.push(...parent.records);
  fork.total = parent.total;
  fork.prompt("Other way", "0201-turn").reply("B", 2000, 0, 70).save();
  parent.save();
  expect((await home.usage("session")).rows).toMatchObject([
    { key: "0200-fork", usage: usage(2000, 0, 0, 70) },
    { key: "0100-parent", usage: usage(1000, 0, 0, 50) },
  ]);
});

test("reads through the shell count as reads", async () => {
  const home = new Home();
  new CodexLog(home)
    .prompt("Fix the cart")
    .add("response_item", {
      type: "function_call",
      name: "exec_command",
      call_id: "c",
      arguments: '{"cmd":"sed -n 1,80p src/cart.ts"}',
    })
    .add("response_item", { type: "function_call_output", call_id: "c", output: "const total = 1;\n".repeat(80) })
    .reply("Done.", 20_000, 0, 50)
    .save();
  expect((await home.look()).steps[0].driver).toBe("read of src/cart.ts");
});
