import { expect, test } from "vitest";
import { ClaudeLog } from "../support/claude";
import { Home, prose } from "../support/home";

test("a hook that catches up with a long log warns once, whatever old compactions it passes", () => {
  const home = new Home();
  const log = new ClaudeLog(home);
  for (let fill = 0; fill < 3; fill++) {
    log.compact();
    for (let turn = 0; turn < 40; turn++) log.prompt("Go on").reply(prose(50_000), { context: 100_000 + turn });
  }
  const transcript_path = log.turn("Add the tax", 190_000).save();
  const call = { session_id: log.id, transcript_path, cwd: home.project, hook_event_name: "PostToolUse" };
  const answers = Array.from({ length: 7 }, () => home.run(["hook"], call).stdout);
  expect(answers.filter((answer) => answer.includes("START AFRESH NOW"))).toHaveLength(1);
  expect(home.run(["statusline"], call).stdout).not.toContain("still reading");
});
