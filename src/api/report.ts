import { contextOf } from "../core/context/context";
import type { SessionReport } from "../core/report/report";
import { reportSession } from "../core/report/report";
import type { Follower } from "../engine/sessions/follower";
import type { Project } from "../engine/sessions/project";
import type { Queries } from "./contract";
import type { Scope } from "./scope";
import { requiredSession } from "./scope";

export async function reportOn(scope: Scope, question: Parameters<Queries["report"]>[0]): Promise<SessionReport> {
  return reportOf(scope.project, await requiredSession(scope, question, "full"), question.alertInterval);
}

export function reportOf(project: Project, follower: Follower, alertInterval?: number): SessionReport {
  const { settings } = project.machine;
  const session = follower.detailedSession();
  return reportSession(session, contextOf(session, settings), alertInterval ?? settings.alertInterval, {
    presets: session.detail.main.dispatches.calls.length ? project.presets(follower) : [],
    policy: settings["routing.models"],
    now: project.clock(),
  });
}
