// The two commands that agents run by themselves, many times a minute.
import { AGENTS } from "../../agents";
import { type Json, parseJson } from "../../agents/kit/json";
import type { AgentCall } from "../../agents/kit/link";
import { receiveVisit } from "../../api/agent-call";
import { replyToHook } from "../../api/hook";
import type { Project } from "../../api/scope";
import { inputError } from "../../core/errors";
import { hasContent } from "../../core/session/session";
import { isAtLeast } from "../../core/verdict/verdict";
import type { Installation } from "../../engine/machine/machine";
import { promptsLeft } from "../../present/figures";
import { briefFigures } from "../../present/why";
import { skipCodeCache } from "./code-cache";
import { type Invocation, print, projectAt } from "./invocation";

/** Agents imitate each other's payloads, and even run each other's hooks. The later in the list is the more particular. */
function identify<T extends AgentCall>(
  invocation: Invocation,
  read: (at: Installation, payload: Json) => T | undefined,
): [Project, Installation, T] {
  const payload = parseJson(invocation.standardInput()) ?? {};
  const { machine } = invocation.project;
  for (const agent of AGENTS.toReversed()) {
    const at = { agent, home: machine.homes[0] };
    const visit = read(at, payload);
    if (visit?.source && !at.home.exists(visit.source.path)) skipCodeCache();
    if (visit) return [visit.cwd ? projectAt(visit.cwd, machine) : invocation.project, at, visit];
  }
  throw inputError("Standard input is no agent’s payload");
}

export async function hookCommand(invocation: Invocation): Promise<void> {
  const [project, at, call] = identify(invocation, ({ agent, home }, payload) =>
    agent.link?.hooks?.read(payload, home),
  );
  const reply = await replyToHook(project, at, call);
  if (Object.values(reply).some(Boolean)) print(`${JSON.stringify(at.agent.link?.hooks?.answer(reply, call))}\n`);
}

export async function statusLineCommand(invocation: Invocation): Promise<void> {
  const [project, at, visit] = identify(invocation, ({ agent, home }, payload) =>
    agent.link?.readStatusLine?.(payload, home),
  );
  const { session } = await receiveVisit(project, at, visit);
  const check = project.check({ session });
  const { verdict, headline, forecast, context } = check;
  const hasBegun = session && hasContent(session);
  const figures = briefFigures({ ...check, context: hasBegun ? context : null });
  const outlook = isAtLeast(verdict, "caution")
    ? [context?.status !== "ok" && forecast && promptsLeft(forecast.promptsLeft), headline]
    : [];
  print(`${[...figures, ...outlook].filter(Boolean).join(" · ") || "Leeway"}\n`);
}
