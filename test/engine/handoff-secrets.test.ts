import { expect, test } from "vitest";
import { ClaudeLog } from "../support/claude";
import { begin, handOff } from "../support/handoff";

test("a secret that only a subagent saw by its name is redacted in the reply", async () => {
  const secret = ["q7Lm", "2xVb", "9RtK", "4wZp"].join("");
  const log = begin();
  const child = Object.assign(new ClaudeLog(log.home), { common: { isSidechain: true, agentId: "a1" } });
  child.path = `${log.folder}/${log.id}/subagents/agent-a1.jsonl`;
  child.prompt("Find the settings").shell("cat .env", `DB_PASSWORD=${secret}`).save();
  const { text } = await handOff(log.reply(`It connects with ${secret} now.`));
  expect(text).toContain("It connects with");
  expect(text).not.toContain(secret);
});

test("a saved plan ticks the right task after a secret of several lines", async () => {
  const edge = (word) => `-----${word} RSA PRIVATE KEY-----`;
  const key = [edge("BEGIN"), "MIIEow7b".repeat(8), edge("END")].join("\n");
  const markdown = `${key}\n\n- [ ] Build the model\n- [ ] Build the form\n- [ ] Write the docs`;
  const log = begin().call("ExitPlanMode", { plan: markdown }).result("Approved.");
  const { plan } = await handOff(log.todos({ "Build the model": "completed" }));
  expect(plan.text).not.toContain("MIIEow7b");
  expect(plan.text.match(/^- \[x\].*/gm)).toEqual(["- [x] Build the model"]);
});
