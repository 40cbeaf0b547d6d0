import { existsSync, mkdirSync, symlinkSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ClaudeLog } from "../support/claude";
import { Home, jsonLines } from "../support/home";
import { TOKEN } from "../support/secrets";

const said = (role, text) => ({ role, message: { content: [{ type: "text", text }] } });

function chatIn(home, folderName, ...more) {
  const name = `${home.path.match(/[A-Za-z0-9]+/g).join("-")}${folderName}`;
  const records = [said("user", "<user_query>Fix the cart</user_query>"), said("assistant", "On it."), ...more];
  return home.write(`.cursor/projects/${name}/agent-transcripts/chat/chat.jsonl`, jsonLines(records));
}

test.each([
  ["OneDrive - Contoso/shop", "-OneDrive-Contoso-shop"],
  [".dotfiles", "-dotfiles"],
  ["app (2)", "-app-2"],
  ["café", "-caf"],
  ["日本語/shop", "-shop"],
])("a chat in %s is found", async (folder, name) => {
  const home = new Home();
  chatIn(home, name);
  mkdirSync(join(home.path, folder), { recursive: true });
  expect((await home.api(home.open([join(home.path, folder)])).check({})).session?.title).toBe("Fix the cart");
});

test.each([
  ["success", false],
  ["aborted", true],
])("a turn that ended with %s was interrupted: %s", async (status, interrupted) => {
  const home = new Home();
  const transcript = chatIn(home, "-shop", { type: "turn_ended", status });
  expect((await home.api().handoff({ transcript })).facts.interrupted).toBe(interrupted);
});

const hook = (home, payload) =>
  home.run(["hook"], { conversation_id: "chat", workspace_roots: [home.project], ...payload }).stdout;

test("a brief with a secret is denied once, since Cursor would not ask", () => {
  const home = new Home();
  const call = { hook_event_name: "preToolUse", tool_name: "Task", tool_input: { prompt: `Use ${TOKEN}` } };
  expect([JSON.parse(hook(home, call)).permission, hook(home, call)]).toEqual(["deny", ""]);
});

test("usage is priced by the model's id, and not by its name in the picker", async () => {
  const home = new Home();
  hook(home, { hook_event_name: "stop", model: "gpt-5.5-high", model_id: "gpt-5.5", input_tokens: 1000 });
  expect((await home.usage("model")).rows).toMatchObject([{ key: "gpt-5.5", cost: expect.any(Number) }]);
});

test("a server that is started in the home folder answers for no project below it", () => {
  const home = new Home();
  new ClaudeLog(home).turn("Fix the cart").save();
  home.run(["connect", "cursor"]);
  const { args } = JSON.parse(home.read(".cursor/mcp.json")).mcpServers.leeway;
  const call = (name, input) => ({
    jsonrpc: "2.0",
    id: name,
    method: "tools/call",
    params: { name, arguments: input },
  });
  const requests = jsonLines([call("check_budget", {}), call("hand_off", { write: true })]);
  expect(home.run(args, requests, home.path).stdout).not.toContain("Fix the cart");
  expect([home.path, home.project].filter((folder) => existsSync(join(folder, ".leeway")))).toEqual([]);
  const filled = args.map((arg) => arg.replace(/\$\{workspaceFolder\}/, home.project));
  expect(home.run(filled, requests, home.path).stdout).toContain("Session: Fix the cart");
});

test("a chat is not shown in a sibling whose name Cursor shortens alike", async () => {
  const home = new Home();
  const [own, sibling] = ["商店", "博客"].map((name) => join(home.write(`shop/${name}/a.txt`, ""), ".."));
  home.write(join(chatIn(home, "-shop"), "../../../.workspace-trusted"), { workspacePath: own });
  const titleIn = async (folder) => (await home.api(home.open([folder])).check({})).session?.title;
  expect([await titleIn(own), await titleIn(sibling)]).toEqual(["Fix the cart", undefined]);
});

const budgetFrom = (home, folder, input = {}) => {
  const request = { jsonrpc: "2.0", id: 1, method: "tools/call", params: { name: "check_budget", arguments: input } };
  return home.run(["mcp", folder], jsonLines([request]), home.path).stdout;
};

test("the home folder is known through a link, and ~ stands for it", () => {
  const home = new Home();
  new ClaudeLog(home).turn("Fix the cart").save();
  expect(budgetFrom(home, "~/shop")).toContain("Fix the cart");
  symlinkSync(home.path, join(home.path, "link"));
  home.env.HOME = join(home.path, "link");
  expect(budgetFrom(home, ".")).toContain("NO SESSION");
});

test("a session in the home folder is found by its id behind many newer ones", () => {
  const home = new Home();
  utimesSync(new ClaudeLog(home, "mine", home.path).turn("Sort the photos").save(), 1, 1);
  for (let count = 0; count < 13; count++) new ClaudeLog(home, `newer-${count}`).turn("Fix the cart").save();
  expect(budgetFrom(home, ".", { session: "mine" })).toContain("Sort the photos");
});

test.each(["claude-4.5-sonnet", "claude-4.5-sonnet-thinking"])("Cursor's name %s has a price", async (model) => {
  const home = new Home();
  hook(home, { hook_event_name: "stop", model, input_tokens: 100_000 });
  expect((await home.usage()).cost).toBeCloseTo(0.3);
});

test("an edit counts once the agent has replied, although no result or end of the turn is logged", async () => {
  const home = new Home();
  const write = { type: "tool_use", name: "Write", input: { path: join(home.project, "cart.ts"), contents: "" } };
  const transcript = chatIn(
    home,
    "-shop",
    { role: "assistant", message: { content: [write] } },
    said("assistant", "Done."),
  );
  expect((await home.api().handoff({ transcript })).checkpoint.text).toMatch(/Edited.*cart\.ts/);
});
