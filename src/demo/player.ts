// Plays the demo into a scratch home folder, where the real engine reads it. None of it touches the user's data.

import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Demo, DemoBeat } from "./beats";
import { demo } from "./story";

const SPEED_UP = 30;
const LONGEST_PAUSE_MS = 900;

export class DemoPlayer {
  /** The environment in which the engine finds the demo. */
  readonly env: Record<string, string>;
  readonly folder: string;
  #clock: { story: number; real: number };
  #isStopped = false;

  private constructor(
    private readonly home: string,
    private readonly demo: Demo,
  ) {
    this.#clock = { story: demo.start, real: Date.now() };
    this.env = { HOME: home, USERPROFILE: home, LEEWAY_HOME: join(home, "leeway"), LEEWAY_SYSTEM_ROOT: home };
    this.folder = demo.project;
    for (const beat of demo.beats) if (beat.time <= demo.start) this.#perform(beat);
  }

  static create(): DemoPlayer {
    const home = realpathSync.native(mkdtempSync(join(tmpdir(), "leeway-demo-")));
    return new DemoPlayer(home, demo(home, Date.now()));
  }

  /** The time in the story. */
  now(): number {
    return this.#clock.story + Date.now() - this.#clock.real;
  }

  async play(speedUp = SPEED_UP): Promise<void> {
    for (const beat of this.demo.beats.filter(({ time }) => time > this.demo.start)) {
      const pause = Math.min(LONGEST_PAUSE_MS, (beat.time - this.#clock.story) / speedUp);
      if (pause >= 1) await sleep(pause);
      if (this.#isStopped) return;
      this.#clock = { story: beat.time, real: Date.now() };
      this.#perform(beat);
    }
  }

  stop(): void {
    this.#isStopped = true;
    rmSync(this.home, { recursive: true, force: true, maxRetries: 3 });
  }

  #perform(beat: DemoBeat): void {
    mkdirSync(dirname(beat.path), { recursive: true });
    writeFileSync(beat.path, "append" in beat ? beat.append : beat.replace, { flag: "append" in beat ? "a" : "w" });
  }
}
