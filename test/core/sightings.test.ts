import { expect, test } from "vitest";
import { tellingSightings } from "../../src/core/session/sightings";

const held = (time, tokens, rest = {}) => ({ agent: "pi", provider: "p", model: "m", time, tokens, ...rest });
const compacted = (time, tokens) => held(time, tokens, { compacted: true });

test.each([
  [
    "each context that no later one has matched",
    [held(1, 300e3), held(2, 150e3), held(3, 200e3), held(4, 90e3)],
    [1, 3, 4],
  ],
  ["the later of two equal contexts", [held(1, 200e3), held(2, 200e3)], [2]],
  ["the latest compaction, beside the contexts", [compacted(1, 180e3), held(2, 100e3), compacted(3, 160e3)], [2, 3]],
  ["each model's apart", [held(1, 100e3), held(2, 200e3, { model: "other" })], [1, 2]],
  ["nothing that is small or undated", [held(1, 60e3), held(0, 300e3)], []],
])("other sessions are told of %s", (_, sightings, times) => {
  for (const ordered of [sightings, sightings.toReversed()])
    expect(tellingSightings(ordered).map(({ time }) => time)).toEqual(times);
});
