import type { StreamTiming } from "../events";
import { CHARACTERS_PER_TOKEN } from "../tokens";
import { STALL_GAP_MS } from "./gate";

/** Times one response from its first update, given only when each update came and how long it was. */
export class StreamMeter {
  #firstAt = 0;
  #lastAt = 0;
  #stallMs = 0;
  #updates = 0;
  #characters = 0;

  update(time: number, characters: number): void {
    if (this.#updates === 0) this.#firstAt = time;
    else if (time - this.#lastAt >= STALL_GAP_MS) this.#stallMs += time - this.#lastAt;
    this.#updates++;
    this.#lastAt = time;
    this.#characters += characters;
  }

  /** Until the provider's count comes, at the end, it is estimated from the length. */
  timing(outputTokens = Math.round(this.#characters / CHARACTERS_PER_TOKEN)): StreamTiming {
    return {
      outputTokens,
      streamMs: Math.round(this.#lastAt - this.#firstAt),
      stallMs: Math.round(this.#stallMs),
      updates: this.#updates,
    };
  }
}
