// What a hook call and a status-line call share: record what the agent revealed, then read only what is new.

import { signInFolder } from "../agents/kit/agent";
import type { Json } from "../agents/kit/json";
import { parseJson } from "../agents/kit/json";
import type { AgentCall } from "../agents/kit/link";
import { MINUTE } from "../core/calendar";
import { cacheOf, NO_CACHE } from "../core/cost/cache";
import { inputError } from "../core/errors";
import type { EventBody } from "../core/events";
import { applyEvent } from "../core/session/fold";
import { windowOfPresentModel } from "../core/session/gauge";
import { inForce, withoutKnown } from "../core/session/revelations";
import type { Session } from "../core/session/session";
import { lastAnswerAt } from "../core/session/session";
import { emptyVitals } from "../core/session/vitals";
import type { Installation } from "../engine/machine/machine";
import { shareLimitReadings } from "../engine/machine/recent";
import { Project } from "../engine/sessions/project";
import { foundSession } from "../engine/sessions/recognise";
import { recordObservations } from "../engine/sources/observations";

export interface Received<Call> {
  project: Project;
  at: Installation;
  call: Call;
}

/** Agents imitate each other's payloads, and even run each other's hooks. The later in the list is the more particular. */
export function identifyCall<Call extends AgentCall>(
  project: Project,
  input: string,
  read: (at: Installation, payload: Json) => Call | undefined,
): Received<Call> {
  const payload = parseJson(input) ?? {};
  const { machine } = project;
  for (const agent of machine.agents.toReversed()) {
    const at = { agent, home: machine.homes[0] };
    const call = read(at, payload);
    if (call) return { project: call.cwd ? Project.at(call.cwd, machine, project.clock) : project, at, call };
  }
  throw inputError("Standard input is no agent’s payload");
}

export async function sessionOfCall({ project, at, call }: Received<AgentCall>): Promise<Session | undefined> {
  const { machine, sessions } = project;
  const time = project.clock();
  const found = call.source
    ? foundSession(at, call.source)
    : sessions.list(project.workspace, [at]).find(({ source }) => source.session === call.session);
  const follower = found && (await sessions.open(found, "quick"));
  const before = follower?.session();

  // A limit's figure comes with a response, and is repeated until the next one.
  const answeredAt = before ? lastAnswerAt(before) : 0;
  const dating = answeredAt ? { time: Math.min(answeredAt, time) } : { time, undated: true };
  const readings = call.observed.flatMap((event) =>
    event.kind === "subscription-limit" ? { ...event, ...dating } : [],
  );
  const known = inForce(before?.sideVitals[0]?.gauge ?? {}, before?.vitals.gauge.modelChangedAt ?? 0);
  const news = withoutKnown(call.observed, known).filter(
    (event) =>
      event.kind !== "subscription-limit" && !isKnownWindow(event, before) && !isKnownExpiry(event, before, time),
  );
  const signIns = before?.vitals.limitReadings.filter(({ signIn }) => signIn) ?? [];
  shareLimitReadings(
    machine.store,
    [...signIns, ...readings].map((reading) => ({ ...reading, agent: at.agent.name, account: signInFolder(at) })),
  );
  recordObservations(machine.store, at.agent.name, found?.source.session ?? call.session, news, time);
  if (news.length) await follower?.refreshSides();

  // What the agent has just said holds even if it could not be saved.
  const revealed = emptyVitals();
  for (const event of [...readings, ...news.filter(({ kind }) => kind === "window")])
    applyEvent({ vitals: revealed }, { time, ...event });
  const session = follower?.session();
  return session && { ...session, sideVitals: [...session.sideVitals, revealed] };
}

function isKnownWindow(event: EventBody, session: Session | undefined): boolean {
  if (!session || event.kind !== "window") return false;
  return event.tokens === windowOfPresentModel(session.vitals.gauge, session.sideVitals[0]?.gauge.window)?.tokens;
}

/** The agent repeats it with every redraw, and nearly always agrees with its transcript. */
function isKnownExpiry(event: EventBody, session: Session | undefined, now: number): boolean {
  if (event.kind !== "cache") return false;
  const { expiresAt, cause = "pause" } = session ? cacheOf(session, now, false) : NO_CACHE;
  return expiresAt === null || cause !== "pause" || Math.abs(expiresAt - event.expiresAt) < MINUTE;
}
