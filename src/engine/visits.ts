// What a hook call and a status-line call share: record what the agent revealed, then read only what is new.

import type { Visit } from "../agents/link";
import type { EventBody } from "../core/events";
import type { Session } from "../core/session/session";
import { applyEvent, emptyTranscript } from "../core/session/transcript";
import type { Installation } from "./machine";
import { recordObservations } from "./observations";
import type { Project } from "./project";
import { findSessions, found } from "./session/discover";
import { sharePlanReadings } from "./surroundings";

export async function receiveVisit(
  project: Project,
  at: Installation,
  visit: Visit,
): Promise<{ session?: Session; isExact: boolean }> {
  const { machine, workspace } = project;
  const time = project.clock();
  const session = visit.source
    ? found(at, visit.source)
    : findSessions(machine, workspace, [at]).find(({ source }) => source.session === visit.session);
  const follower = session && (await project.open(session, "quick"));

  const { transcript, companions = [] } = follower?.session() ?? {};
  const known = companions[0]?.conversation.gauge.window;
  const isKnown = (event: EventBody): boolean =>
    event.kind === "window" &&
    event.tokens === known?.tokens &&
    known.time >= (transcript?.conversation.gauge.modelChangedAt ?? 0);
  const news = visit.observed.filter((event) => event.kind !== "plan-limit" && !isKnown(event));

  sharePlanReadings(
    machine.store,
    visit.observed.flatMap((event) => (event.kind === "plan-limit" ? { ...event, time, agent: at.agent.name } : [])),
  );
  recordObservations(machine.store, at.agent.name, session?.source.session ?? visit.session, news, time);
  if (news.length) await follower?.refresh();

  // What the agent has just said holds even if it could not be saved.
  const revealed = emptyTranscript();
  for (const event of visit.observed)
    if (event.kind === "window" || event.kind === "plan-limit") applyEvent(revealed, { ...event, time });
  const read = follower?.session();
  return {
    session: read && { ...read, companions: [...read.companions, revealed] },
    isExact: follower?.serves("exact") ?? false,
  };
}
