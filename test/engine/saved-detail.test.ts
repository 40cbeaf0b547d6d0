import { readdirSync, rmSync } from "node:fs";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { ClaudeLog } from "../support/claude";
import { Home } from "../support/home";
import { TOKEN } from "../support/secrets";
import { cut, moves, play } from "../support/stories";

/** Makes a log long enough for its detail to be saved. */
const filler = (mebibytes) => `${JSON.stringify({ type: "filler", text: "x".repeat(mebibytes * 2 ** 20) })}\n`;
const savedDetails = (home) =>
  readdirSync(home.leeway, { recursive: true }).filter((name) => /detail-/.test(String(name)));
const reportOn = async (home, transcript) => JSON.stringify(await home.api().report({ transcript }));

test("a report that goes on from saved state equals one read from the start", () =>
  fc.assert(
    fc.asyncProperty(moves, fc.array(fc.nat(), { maxLength: 3 }), async (story, at) => {
      const home = new Home();
      home.now = Date.now();
      const path = new ClaudeLog(home).turn("Fix the cart").save();
      home.append(path, filler(4));
      for (const piece of cut(Buffer.from(play(home, story).take()), at)) {
        await reportOn(home, path);
        // Growth makes the next report save again, often between a call and its result.
        home.append(path, piece.toString("latin1").replace("\n", `\n${filler(0.5)}`));
      }
      const resumed = await reportOn(home, path);
      expect(savedDetails(home)).toHaveLength(1);
      rmSync(home.leeway, { recursive: true });
      expect(resumed).toEqual(await reportOn(home, path));
    }),
    { numRuns: 25 },
  ));

test("a short session's detail is not saved, and a long one's holds only short, redacted names", async () => {
  const home = new Home();
  const aside = "and then the zebra.ledger";
  const log = new ClaudeLog(home).prompt(`Use ${TOKEN} to fix the cart, ${"and so on, ".repeat(9)}${aside}`);
  log.reply(`Route: task=${TOKEN}; tier=light`).shell(`curl -u ${TOKEN} shop`, aside);
  log.delegate({
    description: TOKEN,
    subagent_type: TOKEN,
    model: TOKEN,
    prompt: `Task: ${TOKEN}\nTier: light\n${aside}`,
  });
  const path = log.save();
  await reportOn(home, path);
  expect(savedDetails(home)).toEqual([]);

  home.append(path, filler(4));
  await reportOn(home, path);
  expect(savedDetails(home)).toHaveLength(1);
  for (const words of [TOKEN, "zebra"]) expect(home.stored().toLowerCase()).not.toContain(words.toLowerCase());
});

test("a long log that was rewritten is read again", async () => {
  const home = new Home();
  const path = new ClaudeLog(home).turn("Fix the cart").save();
  home.append(path, filler(4));
  await reportOn(home, path);
  home.write(path, new ClaudeLog(home).turn("Write the manual").take() + filler(4.1));
  expect(await reportOn(home, path)).toMatch(/^(?!.*Fix the cart).*Write the manual/);
});
