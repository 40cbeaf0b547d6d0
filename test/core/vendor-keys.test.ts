import { expect, test } from "vitest";
import { ClaudeLog } from "../support/claude";
import { Home, prose } from "../support/home";

/** Made up. Only secretlint knows their forms, and no name beside them marks them out. */
const BODY = "Zk3Lq9Xw2Vb7Nm4Rt8Yp1Cs6Dg5Hj0AeUiOwB7nT";
const KEYS = [
  ["linear", ["lin", "api", BODY].join("_")],
  ["shopify", ["shpat", "3f9a1c7e5b2d8f406a1e9c3b7d5f2a84"].join("_")],
];

test.each(KEYS)("a bare %s key is taken out of a handoff", async (_, key) => {
  const home = new Home();
  new ClaudeLog(home).turn(`Sync the orders with ${key} tonight`).save();
  const handoff = await home.api().handoff({});
  expect(handoff.checkpoint.text).toMatch(/Sync the orders with .+ tonight/);
  expect(JSON.stringify(handoff)).not.toContain(key.slice(-24, -12));
});

test.each(KEYS)("a bare %s key far into a brief holds the subagent back", (vendor, key) => {
  const home = new Home();
  const log = new ClaudeLog(home).turn("Fix the cart");
  const { stdout } = home.run(["hook"], {
    session_id: log.id,
    transcript_path: log.save(),
    cwd: home.project,
    hook_event_name: "PreToolUse",
    tool_name: "Agent",
    tool_input: { prompt: `${prose(5000)} Sync the orders with ${key} tonight` },
  });
  expect(stdout).toContain('"permissionDecision":"ask"');
  expect(stdout).toContain(vendor);
  expect(stdout).not.toContain(key);
});
