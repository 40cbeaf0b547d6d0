// Titles of past sessions. Following each of them would parse a whole history, so only the lines that name one are read.
import { sessionKey, tellingTitle } from "../../core/session/session";
import { type Title, titleAfter } from "../../core/session/vitals";
import type { PastSession } from "../../core/usage/past-sessions";
import { isCurrent, readTitles, type Titles, writeTitles } from "../machine/titles";
import { MEBIBYTE, statOf } from "../platform/files";
import { formatOf, readSource } from "../sources/read";
import { readFirstPrompt } from "./first-prompt";
import type { FoundSession } from "./follower";
import type { Project } from "./project";

/** For more sessions than this, one look at all folders is quicker than a look at each one's own. */
const MOST_SOUGHT_BY_FOLDER = 5;
const LARGEST_WATCHED = 8 * MEBIBYTE;
const UUID = /[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}/;

const keyOf = ({ agent, id }: PastSession): string => sessionKey(agent, id);

/** A copy of a transcript may have more in its name than the session's id, such as a date. */
export function findTranscripts(
  project: Project,
  sessions: PastSession[],
): (session: PastSession) => FoundSession | undefined {
  const byFolder = sessions.length <= MOST_SOUGHT_BY_FOLDER;
  const sought = sessions.map((session) => ({ key: keyOf(session), folder: byFolder ? session.project : "" }));
  const listed = project.sessions.findAll(sought);
  for (const found of [...listed.values()]) {
    const id = UUID.exec(found.source.session)?.[0];
    if (id && !listed.has(sessionKey(found.agent.name, id))) listed.set(sessionKey(found.agent.name, id), found);
  }
  return (session) => listed.get(keyOf(session));
}

function readTitle({ agent, home, source }: FoundSession): string | undefined {
  const titles = [source, ...agent.sideSources(source, home)].map((each) => {
    let title: Title | undefined;
    readSource(agent, each, undefined, {
      usageOnly: true,
      reset: () => {},
      event(event) {
        if (event.kind === "title") title = titleAfter(title, event);
      },
    });
    return title;
  });
  return tellingTitle(titles) ?? readFirstPrompt(agent, source).text;
}

/** Nothing for a large file, which is slow to read again, or a database, which changes with every session in it. */
function watchedChangeOf({ agent, source }: FoundSession): number | undefined {
  const stats = formatOf(agent, source).kind === "query" ? undefined : statOf(source.path);
  return stats && stats.size <= LARGEST_WATCHED ? stats.mtimeMs : undefined;
}

/** Of those sessions that are not known, or have changed since they were. */
function readOutdated(project: Project, sessions: PastSession[], known: Titles): Titles {
  const outdated = sessions.filter((session) => !isCurrent(known[keyOf(session)], session));
  if (!outdated.length) return {};
  const transcriptOf = findTranscripts(project, outdated);
  const titles: Titles = {};
  for (const session of outdated) {
    const found = transcriptOf(session);
    const { lastUsedAt } = session;
    titles[keyOf(session)] = found
      ? { lastUsedAt, path: found.source.path, changedAt: watchedChangeOf(found), title: readTitle(found) }
      : { lastUsedAt };
  }
  return titles;
}

function only(sessions: PastSession[], ...sources: Titles[]): Titles {
  const titles: Titles = {};
  for (const key of sessions.map(keyOf)) titles[key] = sources.find((each) => each[key])?.[key] as Titles[string];
  return titles;
}

export function titlesOf(project: Project, sessions: PastSession[]): Titles {
  const known = readTitles(project.machine.store, "all");
  const read = readOutdated(project, sessions, known);
  if (Object.keys(read).length) {
    // A title goes with its transcript.
    const kept = Object.entries(known).filter(([, { path }]) => !path || statOf(path));
    writeTitles(project.machine.store, Object.assign(Object.fromEntries(kept), read), "all");
  }
  return only(sessions, read, known);
}

/** Keeps the titles of just these sessions, where a hook can afford to read them. */
export function keepLatestTitles(project: Project, sessions: PastSession[]): Titles {
  const known = readTitles(project.machine.store);
  const titles = only(sessions, readOutdated(project, sessions, known), known);
  if (JSON.stringify(titles) !== JSON.stringify(known)) writeTitles(project.machine.store, titles);
  return titles;
}
