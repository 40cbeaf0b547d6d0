// The questions that the editor, the command line and the MCP server all ask, about one set of folders.
import { resolve } from "node:path";
import type { Workspace } from "../agents/kit/agent";
import { MINUTE } from "../core/calendar";
import { maxBy, unique } from "../core/collections";
import type { Preset } from "../core/dispatch/vocabulary";
import { inputError } from "../core/errors";
import type { Plan } from "../core/plan/task";
import { reportSession, type SessionReport } from "../core/report/report";
import { hasContent, lastPromptedAt, type Session } from "../core/session/session";
import { type Check, check, type Question } from "../core/verdict/check";
import type { Machine } from "../engine/machine/machine";
import { surroundingsOf } from "../engine/machine/recent";
import { TrackerFile } from "../engine/machine/tracker-file";
import { namedFile, readText } from "../engine/platform/files";
import { workspaceOf } from "../engine/platform/workspace";
import { findSessions } from "../engine/sessions/discover";
import { type Depth, Follower } from "../engine/sessions/follower";
import { parsePlan } from "../engine/sessions/settle";

/** Sessions written to this close together run side by side, and the one last prompted is meant. */
const SIDE_BY_SIDE = { within: 5 * MINUTE, most: 6 };

export class Project {
  readonly tracker: TrackerFile;

  constructor(
    readonly machine: Machine,
    readonly roots: string[],
    readonly clock: () => number = Date.now,
  ) {
    this.tracker = new TrackerFile(machine, roots);
  }

  get workspace(): Workspace {
    return workspaceOf(this.roots);
  }

  /** The latest session of the first root that has any. */
  async latestSession(depth: Depth): Promise<Follower | undefined> {
    for (const root of this.roots) {
      const candidates: Follower[] = [];
      for (const found of findSessions(this.machine, workspaceOf([root]))) {
        const newest = candidates[0]?.found.changedAt ?? 0;
        if (newest - found.changedAt > SIDE_BY_SIDE.within || candidates.length === SIDE_BY_SIDE.most) break;
        const follower = await this.open(found, "quick");
        if (hasContent(follower.session())) candidates.push(follower);
      }
      const latest = maxBy(candidates, (follower) => lastPromptedAt(follower.session()));
      if (latest) return latest.serves(depth) ? latest : this.open(latest.found, depth);
    }
    return undefined;
  }

  async open(found: Follower["found"], depth: Depth): Promise<Follower> {
    const follower = new Follower(this.machine, found, depth);
    await follower.refresh();
    follower.saveCheckpoint();
    return follower;
  }

  /** Reads the surroundings once, for any number of questions. */
  checker(): (question: Question) => Check {
    const surroundings = surroundingsOf(this.machine, this.tracker, this.clock());
    return (question) => check(question, surroundings(question.session));
  }

  check(question: Question): Check {
    return this.checker()(question);
  }

  report(
    follower: Follower,
    session: Session,
    { context }: Check,
    alertInterval = this.machine.settings.alertInterval,
  ): SessionReport {
    const presets = session.transcript.main.dispatches.calls.length ? this.presets(follower) : [];
    return reportSession(session, context, alertInterval, {
      presets,
      policy: this.machine.settings["routing.models"],
      now: this.clock(),
    });
  }

  presets(follower: Follower | undefined): Preset[] {
    const projects = unique([...(follower?.cwd ? [follower.cwd] : []), ...this.roots]);
    return follower?.found.agent.presets?.(follower.found.home, projects) ?? [];
  }
}

/** A plan that the user named, from its file or from `text` where an editor has newer content. */
export function readPlan(name: string, text?: string): Promise<Plan> {
  return namedFile(name, async () => {
    const tasks = await parsePlan(text ?? readText(name));
    if (!tasks.length) throw inputError("it has no tasks: no task headings, checklist or numbered list");
    return { path: resolve(name), tasks };
  });
}
