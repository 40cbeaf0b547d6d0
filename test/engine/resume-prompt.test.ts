import { describe, expect, test } from "vitest";
import { begin, handOff } from "../support/handoff";

describe("the resume prompt", () => {
  const listed = () => begin().todos({ Model: "completed", Form: "pending" });

  test.each([
    ["a list that is up to date", () => listed().reply("Paused."), true],
    ["a list that the turn's work went past", () => listed().edit("form.ts").reply("Done."), false],
    ["a list from before the newest turn", () => listed().reply("Paused.").turn("commit it"), false],
    [
      "a plan that was only written",
      () => begin("Design it").create("plan.md", "- [ ] Model\n- [ ] Form").reply("Written."),
      false,
    ],
  ])("orders a start only where it is sure: %s", async (_, play, isOrdered) => {
    expect((await handOff(play())).resumePrompt.includes("Start with")).toBe(isOrdered);
  });

  test("goes with a checkpoint that says when the list is behind the work", async () => {
    expect((await handOff(listed().edit("form.ts").reply("Done."))).section("Next")).toContain("did not update");
  });

  test("does not send the agent back to a request that it has answered", async () => {
    expect((await handOff(begin().reply("Done.").turn("Move the tax"))).resumePrompt).toContain("after “Move the tax”");
  });
});
