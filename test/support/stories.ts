// Random but well-formed sessions, for property tests.
import * as fc from "fast-check";
import { ClaudeLog } from "./claude";
import { prose, source } from "./home";

const size = fc.integer({ min: 1, max: 400 });
const file = fc.constantFrom("src/cart.ts", "src/税.ts", "README.md");

const MOVES = {
  prompt: (log, n) => log.prompt(n % 4 ? `Fix the café total 🛒 ${prose(n)}` : "go on"),
  reply: (log, n) => log.reply(prose(n * 4), { context: log.context + n * 10 }),
  read: (log, n, name) => log.read(name, source(n)),
  edit: (log, _, name) => log.edit(name),
  test: (log, n) => log.shell("npm test", prose(n), n % 2 === 0),
  todos: (log, n) =>
    log.todos({ First: n % 2 ? "in_progress" : "completed", Second: n % 3 ? "pending" : "in_progress" }),
  compact: (log) => log.compact(),
  split: (log, n) =>
    log
      .reply("Thinking.", { id: `split-${log.count}`, output: 1, stop: null })
      .reply("So.", { id: `split-${log.count - 1}`, output: n, context: log.context }),
};

export const moves = fc.array(fc.tuple(fc.constantFrom(...Object.keys(MOVES)), size, file), {
  minLength: 1,
  maxLength: 30,
  size: "max",
});

export const play = (home, story, id = undefined) =>
  continueStory(new ClaudeLog(home, id).prompt("Fix the cart"), story);

export function continueStory(log, story) {
  for (const [move, n, name] of story) MOVES[move](log, n, name);
  return log;
}

export function cut(bytes, points) {
  const offsets = [0, ...points.map((point) => point % bytes.length).sort((a, b) => a - b), bytes.length];
  return offsets.slice(1).map((end, index) => bytes.subarray(offsets[index], end));
}
