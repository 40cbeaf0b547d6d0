// Sessions of Codex and pi that can be kept growing, as a LiveSession of Claude Code can.
import { join } from "node:path";
import { dayKey } from "../../src/core/calendar";
import { put } from "./rig";

export interface GrowingSession {
  /** The context is of a window of 200K. */
  turn(contextTokens: number, prompt?: string): unknown;
}

function append(path: string, records: object[]): void {
  const timestamp = new Date().toISOString();
  put(path, records.map((record) => `${JSON.stringify({ timestamp, ...record })}\n`).join(""), "a");
}

export function codexSession(id: string, home: string, cwd: string): GrowingSession {
  const day = dayKey(Date.now());
  const path = join(home, ".codex/sessions", ...day.split("-"), `rollout-${day}T00-00-00-${id}.jsonl`);
  const event = (payload: object): object => ({ type: "event_msg", payload });
  const total = { input_tokens: 0, cached_input_tokens: 0, output_tokens: 0 };
  append(path, [{ type: "session_meta", payload: { id, cwd, cli_version: "0.144.0" } }]);
  return {
    turn(tokens, message = "Fix the next test") {
      const last = { input_tokens: tokens - 50, cached_input_tokens: tokens - 60, output_tokens: 50 };
      for (const part of Object.keys(total) as (keyof typeof total)[]) total[part] += last[part];
      const last_token_usage = { ...last, total_tokens: tokens };
      append(path, [
        event({ type: "task_started", model_context_window: 200_000 }),
        { type: "turn_context", payload: { model: "gpt-5-codex" } },
        event({ type: "user_message", message }),
        event({
          type: "token_count",
          info: { total_token_usage: total, last_token_usage, model_context_window: 200_000 },
        }),
        event({ type: "task_complete" }),
      ]);
    },
  };
}

export function piSession(id: string, home: string, cwd: string): GrowingSession {
  const project = `--${cwd.slice(1).replaceAll("/", "-")}--`;
  const path = join(home, ".pi/agent/sessions", project, `${dayKey(Date.now())}T00-00-00-000Z_${id}.jsonl`);
  append(path, [{ type: "session", version: 3, id, cwd }]);
  return {
    turn(totalTokens, content = "Fix the next test") {
      const usage = { input: 10, cacheRead: totalTokens - 60, cacheWrite: 0, output: 50, totalTokens };
      const answer = { model: "claude-haiku-4-5", content: [], timestamp: Date.now(), usage, stopReason: "stop" };
      append(path, [
        { type: "message", message: { role: "user", content } },
        { type: "message", message: { role: "assistant", ...answer } },
      ]);
    },
  };
}
