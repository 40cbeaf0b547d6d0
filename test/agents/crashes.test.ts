import { expect, onTestFinished, test, vi } from "vitest";
import { agentNamed } from "../../src/agents";
import { ClaudeLog } from "../support/claude";
import { Home, jsonLines } from "../support/home";
import { SAMPLES } from "../support/samples";

function breakReader(agent, name, isFatal = (_) => true) {
  const format = agentNamed(agent).formats[name];
  const { read } = format;
  const spy = vi.spyOn(format, "read").mockImplementation((record, ...rest) => {
    if (isFatal(record)) throw new TypeError("no such field");
    read(record, ...rest);
  });
  onTestFinished(() => spy.mockRestore());
}

test("a record that a reader throws on is Leeway's fault, apart from bad lines, and hides no other", async () => {
  const home = new Home();
  const log = new ClaudeLog(home).prompt("Fix").add({ type: "odd" }).add({ type: "odd" });
  home.append(log.save(), "{oops\n");
  log.reply("Done.", { context: 30_000 }).save();
  breakReader("claude-code", "transcript", ({ type }) => type === "odd");
  const { context, problems } = await home.look();
  expect(context.tokens).toBe(30_000);
  expect(problems.map(({ message }) => message)).toEqual([
    "Skipped 1 line that is not valid JSON (line 4) and 2 lines because of a fault in Leeway (first at line 2: no such field). The rest was read.",
  ]);
});

test("so is a crash in the scan for usage", async () => {
  const home = new Home();
  new ClaudeLog(home).prompt("Fix").reply("Done.").save();
  breakReader("claude-code", "transcript");
  expect((await home.usage()).problems).toMatchObject([
    { message: "Skipped 1 line because of a fault in Leeway (no such field)." },
  ]);
});

test("so is a crash on a document", async () => {
  const home = new Home();
  const [path, records] = SAMPLES.cline(home);
  home.write(path, jsonLines(records));
  breakReader("cline", "session");
  expect((await home.look()).problems).toMatchObject([
    { message: "It cannot be read: a fault in Leeway stopped the reader (no such field)." },
  ]);
});
