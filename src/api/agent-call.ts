// What a hook call and a status-line call share: record what the agent revealed, then read only what is new.

import type { AgentCall } from "../agents/kit/link";
import type { EventBody } from "../core/events";
import type { Session } from "../core/session/session";
import { applyEvent, emptyTranscript } from "../core/session/transcript";
import type { Installation } from "../engine/machine/machine";
import { shareLimitReadings } from "../engine/machine/recent";
import { findSessions, found } from "../engine/sessions/discover";
import { recordObservations } from "../engine/sources/observations";
import type { Project } from "./scope";

export async function receiveVisit(
  project: Project,
  at: Installation,
  visit: AgentCall,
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
  const news = visit.observed.filter((event) => event.kind !== "subscription-limit" && !isKnown(event));

  shareLimitReadings(
    machine.store,
    visit.observed.flatMap((event) =>
      event.kind === "subscription-limit" ? { ...event, time, agent: at.agent.name } : [],
    ),
  );
  recordObservations(machine.store, at.agent.name, session?.source.session ?? visit.session, news, time);
  if (news.length) await follower?.refresh();

  // What the agent has just said holds even if it could not be saved.
  const revealed = emptyTranscript();
  for (const event of visit.observed)
    if (event.kind === "window" || event.kind === "subscription-limit") applyEvent(revealed, { ...event, time });
  const read = follower?.session();
  return {
    session: read && { ...read, companions: [...read.companions, revealed] },
    isExact: follower?.serves("exact") ?? false,
  };
}
