// The two commands that agents run by themselves, many times a minute.
import { AGENTS } from "../../agents";
import { type Json, parseJson } from "../../agents/json";
import type { Visit } from "../../agents/link";
import { briefFigures } from "../../core/budget/report";
import { isAtLeast } from "../../core/budget/verdict";
import { promptsLeft } from "../../core/budget/wording";
import { inputError } from "../../core/errors";
import { hasContent } from "../../core/session/session";
import { replyToHook } from "../../engine/hook";
import type { Installation } from "../../engine/machine";
import type { Project } from "../../engine/project";
import { receiveVisit } from "../../engine/visits";
import { skipCodeCache } from "../code-cache";
import { type Invocation, print, projectAt } from "../invocation";

/** Agents imitate each other's payloads, and even run each other's hooks. The later in the list is the more particular. */
function identify<T extends Visit>(
  invocation: Invocation,
  read: (at: Installation, payload: Json) => T | undefined,
): [Project, Installation, T] {
  const payload = parseJson(invocation.standardInput()) ?? {};
  const { machine } = invocation.project;
  for (const agent of AGENTS.toReversed()) {
    const at = { agent, host: machine.hosts[0] };
    const visit = read(at, payload);
    if (visit?.source && !at.host.exists(visit.source.path)) skipCodeCache();
    if (visit) return [visit.cwd ? projectAt(visit.cwd, machine) : invocation.project, at, visit];
  }
  throw inputError("Standard input is no agent’s payload");
}

export async function hookCommand(invocation: Invocation): Promise<void> {
  const [project, at, call] = identify(invocation, ({ agent, host }, payload) =>
    agent.link?.hooks?.read(payload, host),
  );
  const reply = await replyToHook(project, at, call);
  if (Object.values(reply).some(Boolean)) print(`${JSON.stringify(at.agent.link?.hooks?.answer(reply, call))}\n`);
}

export async function statusLineCommand(invocation: Invocation): Promise<void> {
  const [project, at, visit] = identify(invocation, ({ agent, host }, payload) =>
    agent.link?.readStatusLine?.(payload, host),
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
