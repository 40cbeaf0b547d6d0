import type { Check } from "../../core/verdict/check";
import type { Notice, NoticePlace } from "../../core/verdict/notices";
import { alertNotice, holdingKeys, limitNotices, rearmedKeys, sessionNotices } from "../../core/verdict/notices";
import type { Standing } from "../../core/verdict/overview";
import { isOpenInSomeWindow } from "../../engine/machine/open-folders";
import { foldersAlone } from "../../engine/platform/workspace";
import type { Project } from "../../engine/sessions/project";
import { noticeView } from "../../present/notices";
import type { WindowNotice } from "./contract";

/** The notices that a window has sent, and which of them are still true. */
export class NoticeBoard {
  readonly #sent = new Set<string>();
  #holding = new Set<string>();
  readonly #startedAt: number;

  constructor(private readonly project: Project) {
    this.#startedAt = project.clock();
  }

  /** Returns those that are new. */
  update(ofProject: Check, standings: Standing[]): WindowNotice[] {
    const { settings, store } = this.project.machine;
    for (const key of rearmedKeys(ofProject)) {
      this.#sent.delete(key);
      store.release(key);
    }
    this.#holding = new Set(standings.flatMap(({ session, check }) => holdingKeys(session, check, settings)));
    return [
      ...this.#unsent(limitNotices(ofProject, settings)).map(
        (notice): WindowNotice => ({ ...noticeView(notice, ofProject), place: "this-window" }),
      ),
      ...standings.flatMap((standing) =>
        this.#unsent(this.#dueFor(standing)).map((notice) => ({
          ...noticeView(notice, standing.check, standing.session),
          place: this.#placeOf(standing),
        })),
      ),
    ];
  }

  holds(key: string): boolean {
    if (!this.#holding.has(key)) this.#sent.delete(key);
    return this.#holding.has(key);
  }

  #dueFor({ session, check, isHere }: Standing): Notice[] {
    const { settings } = this.project.machine;
    const alert = alertNotice(session, settings, this.#startedAt);
    // Here it would be taken for this workspace's tracker.
    const isForeign = ({ about }: Notice): boolean =>
      !isHere && "limit" in about && about.limit.owner.kind === "tracker";
    return [
      ...sessionNotices(session, check, settings).filter((notice) => !isForeign(notice)),
      ...(alert ? [alert] : []),
    ];
  }

  #unsent(due: Notice[]): Notice[] {
    const fresh = due.filter(({ key }) => !this.#sent.has(key));
    for (const { key } of due) for (const keys of [this.#sent, this.#holding]) keys.add(key);
    return fresh;
  }

  /** A worktree of this workspace may have a window of its own. */
  #placeOf({ folder, isHere }: Standing): NoticePlace {
    const { roots, machine } = this.project;
    if (foldersAlone(roots).contains(folder)) return "this-window";
    if (folder && isOpenInSomeWindow(machine.store, folder)) return "another-window";
    return isHere && !folder ? "this-window" : "no-window";
  }
}
