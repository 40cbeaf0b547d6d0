import { expect, test } from "vitest";
import { ClaudeLog } from "../support/claude";
import { Home } from "../support/home";

const VALUE = "Vq7m,Lx29tRw";
const PART_OF_VALUE = /vq7m|lx29/i;

test("a value that is named once is in no part of a handoff", () => {
  const home = new Home();
  new ClaudeLog(home)
    .prompt(`Try ${VALUE} on staging`)
    .shell(`export DB_PASS='${VALUE}'`, "")
    .todos({
      [`Type ${VALUE}`]: "completed",
      [`Rotate ${VALUE}`]: "pending",
      [`${"x".repeat(92)}/${VALUE}`]: "pending",
    })
    .edit("src/db.ts")
    .shell(`git commit -m "Drop ${VALUE}"`, "")
    .shell(`npm test -- ${VALUE}`, `Error: ${VALUE} was refused`, true)
    .reply(`The server refused ${VALUE}.`)
    .save();
  const handoff = home.json(["handoff"]);
  expect(JSON.stringify(handoff)).not.toMatch(PART_OF_VALUE);
  expect(handoff.resumePrompt).toContain("Try [redacted credential] on staging");
  expect(handoff.plan.text).toContain("Rotate [redacted credential]");
});

test("a plan about passwords is saved as it was written", () => {
  const home = new Home();
  const plan = "1. Add `login(password: string)`\n2. The token is base64-encoded\n3. Mount -v $PWD:/workspace";
  new ClaudeLog(home).prompt("Plan the login").call("ExitPlanMode", { plan }).result("Approved.").save();
  expect(home.json(["handoff"]).plan.text).toContain(plan);
});

test("a value that is named in one part of a request is redacted in all", () => {
  const parts = [{ brief: `Use DB_PASS=${VALUE}` }, { brief: `Type ${VALUE}`, role: `typist of ${VALUE}` }];
  const answer = new Home().json(["route"], { brief: `Try ${VALUE}`, parts });
  expect(answer).toMatchObject({ sensitivity: "RESTRICTED", redactedBrief: "Try [redacted credential]" });
  expect(JSON.stringify(answer)).not.toMatch(PART_OF_VALUE);
});

test("on weak evidence, advice redacts and claims no secret", () => {
  const answer = new Home().json(["route"], { brief: "password: sunflower" });
  expect(answer).toMatchObject({
    action: "redact-first",
    sensitivity: "INTERNAL",
    redactedBrief: "password: [redacted credential]",
  });
  expect(answer.reasons.join()).toMatch(/^The data is INTERNAL\..*may hold a secret/);
});

test.each([
  [`mysql -p${VALUE}`, true],
  ["password: sunflower", false],
  ["login(password: string)", false],
])("the hook and the route log agree on %s", (prompt, isSure) => {
  const home = new Home();
  const call = { description: "Log in", prompt };
  new ClaudeLog(home).prompt("Work").delegate(call).save();
  const payload = { session_id: "s", cwd: home.project, hook_event_name: "PreToolUse", tool_name: "Agent" };
  expect(home.run(["hook"], { ...payload, tool_input: call }).stdout.includes('"ask"')).toBe(isSure);
  const [{ findings, sensitivity }] = home.json(["report"]).routes;
  expect(findings.map(({ kind }) => kind)).toEqual(isSure ? ["secret"] : []);
  expect(sensitivity).toBe(isSure ? "RESTRICTED" : null);
});

test("a route's label loses a value that its brief names", () => {
  const home = new Home();
  new ClaudeLog(home)
    .prompt("Work")
    .delegate({ description: `Try ${VALUE}`, prompt: `DB_PASS=${VALUE}` })
    .save();
  expect(home.json(["report"]).routes[0].task).toBe("Try [redacted credential]");
});
