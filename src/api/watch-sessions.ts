import { LiveLoop } from "../engine/live/loop";
import type { Project } from "../engine/sessions/project";
import { type SessionList, sessionList } from "../present/sessions";
import { standingsOf } from "./sessions";

/** Goes on until the process ends. */
export function watchSessions(project: Project, onList: (list: SessionList) => void): Promise<void> {
  const publish = (): { isAgeing: boolean } => {
    const { all, own, leftOut } = loop.sessions;
    const list = sessionList(standingsOf(project, all, { shared: project.sharedFacts(), own }), { leftOut });
    onList(list);
    return { isAgeing: list.sessions.some(({ working }) => working) };
  };
  const loop = new LiveLoop(project, publish, "list-only");
  return loop.update();
}
