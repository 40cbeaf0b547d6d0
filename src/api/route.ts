import type { RouteAnswer } from "../core/routing/advisor";
import { answerRequest } from "../core/routing/advisor";
import { parseRouteRequest } from "../core/routing/request";
import type { Queries } from "./contract";
import type { Scope } from "./scope";

export async function routeTask(
  { project, currentSession }: Scope,
  { request, listedModels = [] }: Parameters<Queries["route"]>[0],
): Promise<RouteAnswer> {
  const parsed = parseRouteRequest(request);
  const follower = await currentSession("with-subagents");
  return answerRequest(parsed, {
    policy: project.machine.settings["routing.models"],
    listed: listedModels,
    presets: project.presets(follower),
    session: follower?.session(),
  });
}
