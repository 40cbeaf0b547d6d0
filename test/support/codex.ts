// Writes Codex rollouts.
import { jsonLines } from "./home";

export class CodexLog {
  records = [];
  total = { input_tokens: 0, cached_input_tokens: 0, output_tokens: 0 };

  constructor(home, id = "0190-thread", header = {}, time = Date.now() - 5 * 60_000) {
    this.time = time;
    this.home = home;
    this.path = `.codex/sessions/2027/01/02/rollout-2027-01-02T10-00-00-${id}.jsonl`;
    this.add("session_meta", { id, cwd: home.project, cli_version: "0.144.0", ...header });
  }

  take() {
    return jsonLines(this.records.splice(0));
  }

  save() {
    return this.home.save(this);
  }

  add(type, payload, afterMs = 10) {
    this.time += afterMs;
    this.records.push({ timestamp: new Date(this.time).toISOString(), type, payload });
    return this;
  }

  prompt(message, turn_id = "9999-turn") {
    return this.add("event_msg", { type: "task_started", turn_id, model_context_window: 258_400 })
      .add("turn_context", { model: "gpt-5-codex" })
      .add("event_msg", { type: "user_message", message });
  }

  reply(text, input, cached, output, rate_limits = undefined) {
    this.last = {
      input_tokens: input,
      cached_input_tokens: cached,
      output_tokens: output,
      reasoning_output_tokens: 5,
      total_tokens: input + output,
    };
    for (const key in this.total) this.total = { ...this.total, [key]: this.total[key] + this.last[key] };
    return this.add(
      "response_item",
      { type: "message", role: "assistant", content: [{ type: "output_text", text }] },
      1000,
    )
      .counters(rate_limits)
      .add("event_msg", { type: "task_complete" });
  }

  counters(rate_limits = undefined) {
    const info = { total_token_usage: this.total, last_token_usage: this.last, model_context_window: 258_400 };
    return this.add("event_msg", { type: "token_count", info, rate_limits });
  }
}

/** One zstd frame of a single stored block, which needs no compressor. */
export function zstd(text) {
  const header = Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0, 0x38, 0, 0, 0]);
  header.writeUIntLE(Buffer.byteLength(text) * 8 + 1, 6, 3);
  return Buffer.concat([header, Buffer.from(text)]);
}
