// Writes made-up work as Claude Code would have logged it.
import { SECOND } from "../core/calendar";
import { estimateTokens } from "../core/estimate/estimate";
import type { DemoBeat } from "./beats";

export interface ToolUse {
  name: string;
  input: object;
  output: string;
  failed?: boolean;
  seconds?: number;
  /** Runs between the call and its result, and returns the result's details. */
  during?(call: string, time: number): { endedAt: number; details: object };
}

export interface Setting {
  beats: DemoBeat[];
  path: string;
  cwd: string;
  session: string;
  model: string;
  tokensPerSecond: number;
  fixedPrompt: number;
  agentId?: string;
}

const size = (text: string): number => estimateTokens(text, "claude");

export class Recorder {
  #cached = 0;
  #pending: number;
  #serial = 0;

  constructor(
    readonly setting: Setting,
    public time: number,
  ) {
    this.#pending = setting.fixedPrompt;
  }

  prompt(text: string, afterSeconds = 45): void {
    this.time += afterSeconds * SECOND;
    this.#pending += size(text);
    this.#write({ type: "user", message: { role: "user", content: text } });
  }

  title(aiTitle: string): void {
    this.#write({ type: "ai-title", aiTitle });
  }

  /** One response. Without tools it ends the turn. */
  respond(text: string, ...tools: ToolUse[]): void {
    const { model, tokensPerSecond } = this.setting;
    const [id, requestRef] = [this.#id("msg"), this.#id("request")];
    const calls = tools.map((tool) => ({ ...tool, id: this.#id("toolu") }));
    const wobble = Math.sin(this.#serial * 1.7);
    const thinking = Math.round(140 + 110 * wobble);
    const output = thinking + size(text + JSON.stringify(tools.map(({ input }) => input))) + 30 * tools.length;
    const usage = {
      input_tokens: 3,
      cache_creation_input_tokens: this.#pending,
      cache_read_input_tokens: this.#cached,
      output_tokens: output,
    };
    const message = { id, role: "assistant", model, stop_reason: tools.length ? "tool_use" : "end_turn", usage };
    const msPerToken = SECOND / (tokensPerSecond * (1 + 0.12 * Math.cos(this.#serial)));

    this.#write({ type: "api-request", id: requestRef });
    const thinkingDurationMs = Math.round(thinking * msPerToken);
    this.time += 900 + thinkingDurationMs;
    this.#write({
      type: "assistant",
      requestRef,
      thinkingDurationMs,
      message: { ...message, content: [{ type: "thinking", thinking: "" }] },
    });
    this.time += Math.round((output - thinking) * msPerToken);
    const blocks = [
      ...(text ? [{ type: "text", text }] : []),
      ...calls.map(({ id, name, input }) => ({ type: "tool_use", id, name, input })),
    ];
    for (const block of blocks)
      this.#write({ type: "assistant", requestRef, message: { ...message, content: [block] } });
    [this.#cached, this.#pending] = [this.#cached + this.#pending, output];

    const finished = calls.map((call) => ({
      call,
      ...(call.during?.(call.id, this.time) ?? { endedAt: this.time + (call.seconds ?? 0.3) * SECOND }),
    }));
    for (const { call, endedAt, ...rest } of finished.sort((a, b) => a.endedAt - b.endedAt)) {
      this.time = endedAt;
      this.#pending += size(call.output) + 40;
      const content = [{ type: "tool_result", tool_use_id: call.id, content: call.output, is_error: call.failed }];
      this.#write({
        type: "user",
        message: { role: "user", content },
        toolUseResult: "details" in rest ? rest.details : undefined,
      });
    }
  }

  #id(kind: string): string {
    return `${kind}_${this.setting.agentId ?? this.setting.session}_${++this.#serial}`;
  }

  #write(record: object): void {
    const { beats, path, cwd, session, agentId } = this.setting;
    const envelope = {
      uuid: this.#id("line"),
      timestamp: new Date(this.time).toISOString(),
      sessionId: session,
      cwd,
      version: "2.1.358",
      isSidechain: Boolean(agentId),
      agentId,
    };
    beats.push({ time: this.time, path, append: `${JSON.stringify({ ...record, ...envelope })}\n` });
  }
}
