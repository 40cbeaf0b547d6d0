// An agent in a terminal, which `script` provides, typed at as a user would.
import type { ChildProcessWithoutNullStreams } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { stripVTControlCharacters } from "node:util";
import { shellQuoted } from "../../src/agents/kit/link";
import type { Trial } from "./trial";

const PATIENCE_MS = 60_000;
/** Keys that come faster are taken for a paste. */
const KEY_PAUSE_MS = 1000;
const ASK_FOR_CURSOR = "\x1b[6n";

/** Agents move the cursor in place of printing spaces. */
const withoutSpace = (text: string): string => stripVTControlCharacters(text).replace(/\s/g, "");

export class Terminal {
  readonly #process: ChildProcessWithoutNullStreams;
  /** Since the last entry began. */
  #printed = "";

  constructor(trial: Trial, ...command: string[]) {
    const line = `stty cols 200 rows 50; TERM=xterm exec ${command.map(shellQuoted).join(" ")}`;
    this.#process = trial.start("script", "-qfc", line, "/dev/null");
    this.#process.stdout.setEncoding("utf8").on("data", (text: string) => {
      this.#printed += text;
      if (text.includes(ASK_FOR_CURSOR)) this.#process.stdin.write("\x1b[1;1R");
    });
  }

  shows(text: string): boolean {
    return withoutSpace(this.#printed).includes(withoutSpace(text));
  }

  async until(awaited: string | (() => boolean)): Promise<void> {
    const isThere = typeof awaited === "string" ? () => this.shows(awaited) : awaited;
    for (const deadline = Date.now() + PATIENCE_MS; !isThere(); await sleep(100))
      if (Date.now() > deadline)
        throw new Error(`Waited in vain for ${awaited} after: ${withoutSpace(this.#printed).slice(-600)}`);
  }

  async enter(text: string): Promise<void> {
    this.#printed = "";
    for (const keys of [text, "\r"]) {
      await sleep(KEY_PAUSE_MS);
      this.#process.stdin.write(keys);
    }
  }

  async close(): Promise<void> {
    if (this.#process.kill()) await once(this.#process, "exit");
  }
}
