import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  contextAfter,
  pool,
  promptGrowth,
  promptsThatFit,
  sizesOf,
  taskGrowth,
  totalOfNext,
} from "../../src/core/context/growth";

const BOUNDS = ["low", "mid", "high"];
const sizes = fc.array(fc.integer({ min: 0, max: 400_000 }), { maxLength: 40 });
const growths = fc.oneof(
  fc.tuple(sizes, sizes).map(([own, earlier]) => promptGrowth(own, sizesOf(earlier))),
  sizes.map((steps) => taskGrowth(steps)),
);
const rooms = fc.integer({ min: 0, max: 1_000_000 });
const counts = fc.oneof(fc.integer({ min: 0, max: 8 }), fc.integer({ min: 0, max: 998 }));

describe("the total of the next sizes", () => {
  test("is in order, within the room, and never less for more of them", async () => {
    const property = fc.property(growths, counts, fc.option(rooms, { nil: undefined }), (growth, count, room) => {
      const [fewer, more] = [totalOfNext(count, growth, room), totalOfNext(count + 1, growth, room)];
      const ordered = [0, more.low, more.mid, more.high, room ?? Number.MAX_VALUE];
      for (const [index, value] of ordered.slice(1).entries()) expect(value).toBeGreaterThanOrEqual(ordered[index]);
      for (const bound of BOUNDS) expect(more[bound]).toBeGreaterThanOrEqual(fewer[bound]);
    });
    await fc.assert(property, { numRuns: 1000 });
  });

  test("stays in doubt however many prompts were seen or are to come", () => {
    const { low, high } = totalOfNext(50, promptGrowth(Array(200).fill(5000)));
    expect(high / low).toBeGreaterThan(4);
  });

  test("is not ruled by one large opening prompt", () => {
    // Five quick follow-ups are common after a long first turn.
    expect(totalOfNext(5, promptGrowth([60_000])).low).toBeLessThan(5 * 3000);
  });

  test("allows for one task taking many steps", () => {
    expect(totalOfNext(1, taskGrowth([4000, 4000, 4000, 4000])).high).toBeGreaterThan(4 * 4000);
  });
});

test("prompts that added nothing, and an empty history, leave the forecast alone", () => {
  expect(promptGrowth([0, 7000, 0], pool([]))).toEqual(promptGrowth([7000]));
});

test("the prompts that fit are the most whose total is within the room", async () => {
  const property = fc.property(growths, rooms, (growth, room) => {
    const fitting = promptsThatFit(room, growth);
    for (const [index, bound] of BOUNDS.entries()) {
      const count = fitting[BOUNDS.at(-1 - index)];
      expect(totalOfNext(count, growth)[bound]).toBeLessThanOrEqual(room);
      if (count < 999) expect(totalOfNext(count + 1, growth)[bound]).toBeGreaterThan(room);
    }
  });
  await fc.assert(property, { numRuns: 300 });
});

test("the context stays below the compaction point, unless the window may be larger", () => {
  const [growth, context] = [promptGrowth([30_000, 30_000]), { tokens: 150_000, room: 17_000 }];
  const { low, high } = contextAfter(5, growth, context);
  expect([low > 150_000, low < high, high < 167_000]).toEqual([true, true, true]);
  expect(contextAfter(5, growth, { ...context, largerWindow: 1_000_000 }).high).toBeGreaterThan(200_000);
});
