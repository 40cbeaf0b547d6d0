import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { changeConnection, outcomeOf } from "../../src/engine/connections/connection";
import { Home } from "../support/home";

const OWN_JSON = '{"mcpServers": {"leeway": {"command": "mine"}}}';

const connect = (home, agent) => outcomeOf(changeConnection(home.open().machine, agent, "connect", true), "connect");

test.each([
  ["claude-code", ".claude.json", OWN_JSON, "mcpServers.leeway"],
  ["cursor", ".cursor/mcp.json", OWN_JSON, "mcpServers.leeway"],
  ["codex", ".codex/config.toml", '[mcp_servers.leeway]\ncommand = "mine"\n', "mcp_servers.leeway"],
])("%s: the user's own server of that name is kept, and the clash is named", (agent, name, content, entry) => {
  const home = new Home();
  const file = join(home.open().machine.homes[0].path, name);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, content);
  const [first, again] = [connect(home, agent), connect(home, agent)];
  for (const outcome of [first, again]) {
    expect(outcome).toContain(`${file} already has its own ${entry}`);
    expect(outcome).not.toMatch(/gets? Leeway’s[^.]* tools/);
  }
  expect(first.includes("/hooks")).toBe(agent === "codex");
  expect(readFileSync(file, "utf8")).toBe(content);
});

test.each(["claude-code", "cursor", "codex"])("%s: Leeway's own entries are no clash", (agent) => {
  const home = new Home();
  expect(connect(home, agent)).not.toContain("its own");
  expect(connect(home, agent)).toMatch(/is already connected\. Nothing was changed\.$/);
});
