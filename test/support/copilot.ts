// Writes Copilot CLI's event log, an event every five seconds.
import { jsonLines } from "./home";

export class CopilotLog {
  model = "claude-sonnet-4.6";
  time = Date.now() - 30 * 60_000;
  events = [];
  #saved = 0;

  constructor(
    readonly home,
    data = {},
    readonly id = "first",
  ) {
    this.add("session.start", { sessionId: id, context: { cwd: home.project }, ...data });
  }

  add(type, data = {}, more = {}) {
    this.time += 5000;
    this.events.push({
      type,
      data,
      id: `e${this.events.length}`,
      timestamp: new Date(this.time).toISOString(),
      ...more,
    });
    return this;
  }

  prompt() {
    return this.add("user.message", { content: "Fix the cart" });
  }

  message(data = {}, more = {}) {
    return this.add("assistant.message", { model: this.model, content: "Done.", ...data }, more);
  }

  record(call, more = {}) {
    return this.add("session.usage_record", { usage: { model: this.model, ...call } }, more);
  }

  shutdown(count, inputTokens, outputTokens, cacheReadTokens = 0) {
    const metrics = { requests: { count }, usage: { inputTokens, outputTokens, cacheReadTokens } };
    return this.add("session.shutdown", { currentTokens: 11_000, modelMetrics: { [this.model]: metrics } });
  }

  save() {
    this.home.append(`.copilot/session-state/${this.id}/events.jsonl`, jsonLines(this.events.slice(this.#saved)));
    this.#saved = this.events.length;
    return this;
  }
}
