// Plays the demo into a scratch home folder, where the real engine reads it. None of it touches the user's data.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Project } from "../api/scope";
import { Machine } from "../engine/machine/machine";
import { realPath } from "../engine/platform/files";
import { type Demo, type DemoBeat, loadDemo } from "./beats";

const SPEED_UP = 30;
const LONGEST_PAUSE_MS = 900;

export class DemoPlayer {
  readonly project: Project;
  #clock: { story: number; real: number };
  #isStopped = false;

  private constructor(
    private readonly home: string,
    private readonly demo: Demo,
  ) {
    this.#clock = { story: demo.start, real: Date.now() };
    const machine = new Machine({ env: { HOME: home, USERPROFILE: home, LEEWAY_HOME: join(home, "leeway") } });
    this.project = new Project(machine, [demo.project], () => this.#clock.story + Date.now() - this.#clock.real);
    for (const beat of demo.beats) if (beat.time <= demo.start) this.#perform(beat);
  }

  static async create(): Promise<DemoPlayer> {
    const home = realPath(mkdtempSync(join(tmpdir(), "leeway-demo-")));
    return new DemoPlayer(home, await loadDemo(home, Date.now()));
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
