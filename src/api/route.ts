import { type Answer, answerRequest } from "../core/routing/advisor";
import { parseRouteRequest } from "../core/routing/request";
import type { Follower } from "../engine/sessions/follower";
import type { Project } from "./scope";

/** `listed` holds the ids of the models that the editor offers. */
export function routeTask(
  project: Project,
  follower: Follower | undefined,
  request: unknown,
  listed: string[] = [],
): Promise<Answer> {
  const policy = project.machine.settings["routing.models"];
  return answerRequest(parseRouteRequest(request), {
    policy,
    listed,
    presets: project.presets(follower),
    session: follower?.session(),
  });
}
