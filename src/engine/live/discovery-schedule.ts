import { MINUTE, SECOND } from "../../core/calendar";

/** By what suggests a new session, the most urgent first: the least pause, and the most of the time that looking may take. */
const PACE = {
  request: { pause: 0, duty: 1 },
  file: { pause: 250, duty: 0.1 },
  // A database holds many sessions, and changes for many other reasons.
  database: { pause: 3 * SECOND, duty: 0.01 },
  // A session's folder often appears a while before its transcript does, in a place that is not watched.
  afterFile: { pause: 4 * SECOND, duty: 0.01 },
  nothing: { pause: MINUTE, duty: 1 },
};

const FOLLOW_UP_FOR = 30 * SECOND;

type Hint = keyof typeof PACE;

/** When to look for new sessions, which takes longer the more files there are. */
export class DiscoverySchedule {
  #hint: Hint = "request";
  #endedAt = 0;
  #took = 0;
  #fileHintAt = 0;

  hint(hint: Hint): void {
    if (PACE[hint].pause < PACE[this.#hint].pause) this.#hint = hint;
  }

  dueIn(): number {
    if (this.#hint === "request") return 0;
    const { pause, duty } = PACE[this.#hint];
    return this.#endedAt + Math.max(pause, Math.min(MINUTE, this.#took / duty)) - Date.now();
  }

  run<T>(discover: () => T): T {
    const startedAt = Date.now();
    if (this.#hint === "file") this.#fileHintAt = startedAt;
    this.#hint = startedAt - this.#fileHintAt < FOLLOW_UP_FOR ? "afterFile" : "nothing";
    const result = discover();
    // The first look is slow for reasons that do not recur.
    this.#took = this.#endedAt && Date.now() - startedAt;
    this.#endedAt = Date.now();
    return result;
  }
}
