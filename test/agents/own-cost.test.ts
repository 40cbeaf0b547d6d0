import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { capture, captureNames, hasSharedData } from "../support/reference";

const lastTotal = (records) => records.findLast(({ type }) => type === "cost-state");

/** A fork's total begins at what its parent had when it was made. */
function inherited(fork, sessions) {
  const { sessionId, startTime } = lastTotal(fork);
  const origin = fork.find(({ requestSessionId }) => requestSessionId && requestSessionId !== sessionId);
  const parent = sessions.find((records) => lastTotal(records).sessionId === origin?.requestSessionId);
  if (!parent || lastTotal(parent).startTime !== startTime) return 0;
  const copied = new Set(fork.map(({ uuid }) => uuid));
  const parting = parent.findIndex(({ type, uuid }) => type === "assistant" && !copied.has(uuid));
  return lastTotal(parting < 0 ? parent : parent.slice(0, parting)).totalCostUSD;
}

function ownCosts(home) {
  const folder = join(home.path, ".claude/projects/-home-dev-demo");
  const sessions = readdirSync(folder)
    .filter((name) => name.endsWith(".jsonl"))
    .map((name) =>
      readFileSync(join(folder, name), "utf8")
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line)),
    )
    .filter(lastTotal);
  return sessions.map((records) => {
    const { sessionId, totalCostUSD } = lastTotal(records);
    return [sessionId, totalCostUSD - inherited(records, sessions)];
  });
}

describe.skipIf(!hasSharedData)("with the reference data", () => {
  test.each(captureNames(/^claude-(?!v\d)/))(
    "in %s, each session costs within a hundredth of Claude Code's own figure",
    async (name) => {
      const { home } = capture(name);
      const { rows, unpricedResponses } = await home.usage("session");
      const expected = ownCosts(home);
      expect(expected).not.toEqual([]);
      expect(unpricedResponses).toBe(0);
      for (const [session, cost] of expected)
        expect(Math.abs(rows.find(({ key }) => key === session).cost / cost - 1), session).toBeLessThan(0.01);
    },
  );
});
