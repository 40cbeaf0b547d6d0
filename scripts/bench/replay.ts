// Replays long sessions line by line, and tells the advice as their authors would have met it.
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { MINUTE } from "../../src/core/calendar";
import type { Session } from "../../src/core/session/session";
import { runCheck } from "../../src/core/verdict/check";
import { sessionNotices } from "../../src/core/verdict/notices";
import { recogniseFile } from "../../src/engine/sessions/recognise";
import { contextAmount } from "../../src/present/context";
import { clock } from "../../src/present/format";
import { verdictView } from "../../src/present/verdict";
import { emptyProject } from "./empty-project";
import { fieldSessions, openFieldSession } from "./field-sessions";
import { put, SCRATCH } from "./rig";

const FEWEST = { responses: 60, prompts: 6 };
const SESSIONS = 20;
const SILENCE = MINUTE / 2;

async function replay({ path }: Session): Promise<string[]> {
  let now = 0;
  const project = emptyProject(() => now);
  const copy = put(join(SCRATCH, "replay", basename(path)), readFileSync(path));
  const found = await recogniseFile(project.machine, copy);
  put(copy, "");
  const follower = await project.sessions.open(found, "full");
  const [story, noticed] = [[] as string[], new Set<string>()];
  let shown = "Go on";

  const look = (time: number): void => {
    now = time;
    const session = follower.session();
    const check = runCheck({ session }, project.sharedFacts());
    const { headline, lead } = verdictView(check);
    const notices = sessionNotices(session, check, project.machine.settings).filter(({ key }) => !noticed.has(key));
    for (const { key } of notices) noticed.add(key);
    if (!check.context || (headline === shown && !notices.length)) return;
    shown = headline;
    const moment = `${clock(now)} prompt ${session.vitals.gauge.growth.length}, ${contextAmount(check.context)}`;
    story.push(`${moment}: ${headline}${notices.length ? " [notifies]" : ""}. ${lead.join(" ")}`);
  };
  for (const line of readFileSync(path, "utf8").split("\n")) {
    const next = Date.parse(/"timestamp":"([^"]+)"/.exec(line)?.[1] ?? "") || now;
    // The engine also looks while nothing is written, which is how a silent end of turn or an expiry is seen.
    if (now && next - now > SILENCE) for (const time of [now + SILENCE, next]) look(time);
    put(copy, `${line}\n`, "a");
    await follower.refresh();
    look(next);
  }
  return story;
}

export async function benchReplay(): Promise<void> {
  const long: Session[] = [];
  for (const each of fieldSessions()) {
    const session = await openFieldSession(each);
    const { samples, prompts } = session.detail;
    if (samples.length >= FEWEST.responses && prompts >= FEWEST.prompts) long.push(session);
  }
  const stride = Math.max(1, Math.floor(long.length / SESSIONS));
  for (const session of long.filter((_, index) => index % stride === 0).slice(0, SESSIONS)) {
    const heading = `${session.agent.label} ${basename(session.path)}, ${session.vitals.gauge.growth.length} prompts`;
    console.log(`${[heading, ...(await replay(session))].join("\n  ")}\n`);
  }
}
