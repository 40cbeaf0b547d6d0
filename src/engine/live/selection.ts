import { lastPrompted, lastPromptedAt } from "../../core/session/session";
import type { Follower } from "../sessions/follower";

const latestPromptIn = (followers: Follower[]): number =>
  Math.max(0, ...followers.map((follower) => lastPromptedAt(follower.session())));

/** Which session a window shows: one that the user is looking at, else the pinned one, else the one last prompted. */
export class Selection {
  #pinned?: string;
  #visit?: { key: string; latestPrompt: number };

  get pinned(): string | undefined {
    return this.#pinned;
  }

  /** Those that must be followed, whatever their age or their folder. */
  get keys(): string[] {
    return [...new Set([this.#pinned, this.#visit?.key])].filter((key) => key !== undefined);
  }

  /** With no key, the window follows the prompts. */
  pin(key: string | undefined): void {
    this.#pinned = key;
    this.#visit = undefined;
  }

  /** It lasts until the next prompt in one of the workspace's `own` sessions. */
  show(key: string, own: Follower[]): void {
    this.#visit = { key, latestPrompt: latestPromptIn(own) };
  }

  release(key: string): void {
    if (this.#pinned === key) this.#pinned = undefined;
    if (this.#visit?.key === key) this.#visit = undefined;
  }

  among(all: Follower[], own: Follower[]): Follower | undefined {
    if (this.#visit && latestPromptIn(own) > this.#visit.latestPrompt) this.#visit = undefined;
    const keyed = (key: string | undefined): Follower | undefined => all.find(({ found }) => found.key === key);
    return keyed(this.#visit?.key) ?? keyed(this.#pinned) ?? lastPrompted(own);
  }
}
