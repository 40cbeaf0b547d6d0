// Replays the long public sessions line by line, and lists each change of verdict and each notification.
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { MINUTE } from "../../src/core/calendar";
import type { Session } from "../../src/core/session/session";
import { runCheck } from "../../src/core/verdict/check";
import { verdictNotice } from "../../src/core/verdict/notices";
import { recogniseFile } from "../../src/engine/sessions/recognise";
import { contextPercent } from "../../src/present/context";
import { verdictView } from "../../src/present/verdict";
import { emptyProject, publicSessions } from "./public-sessions";
import { put, SCRATCH } from "./rig";

const FEWEST_RESPONSES = 60;

async function replay({ path }: Session): Promise<string[]> {
  let now = 0;
  const project = emptyProject(() => now);
  const copy = put(join(SCRATCH, "replay", basename(path)), readFileSync(path));
  const found = await recogniseFile(project.machine, copy);
  put(copy, "");
  const follower = await project.sessions.open(found, "full");
  const lines = readFileSync(path, "utf8").split("\n");
  const [story, noticed] = [[] as string[], new Set<string>()];
  let verdict = "go";

  const look = (): void => {
    const session = follower.session();
    const check = runCheck({ session }, project.sharedFacts());
    const notice = verdictNotice(session, check, project.machine.settings);
    if (check.verdict !== verdict && check.context) story.push(`${check.verdict} ${contextPercent(check.context)}`);
    if (notice && !noticed.has(notice.key)) story.push(`[notifies: ${verdictView(check).reasons[0]}]`);
    verdict = check.verdict;
    if (notice) noticed.add(notice.key);
  };
  for (const line of lines) {
    const next = Date.parse(/"timestamp":"([^"]+)"/.exec(line)?.[1] ?? "") || now;
    // The engine also looks while nothing is written, which is how a silent end of turn is seen.
    if (now && next - now > MINUTE / 2) {
      now += MINUTE / 2;
      look();
    }
    now = next;
    put(copy, `${line}\n`, "a");
    await follower.refresh();
    look();
  }
  return story;
}

export async function benchReplay(): Promise<void> {
  for (const session of await publicSessions()) {
    const { samples: history, compactions } = session.detail;
    if (history.length < FEWEST_RESPONSES) continue;
    console.log(
      `${basename(session.path)}: ${history.length} responses, ${compactions.length} compactions\n  ${["go", ...(await replay(session))].join(" → ")}\n`,
    );
  }
}
