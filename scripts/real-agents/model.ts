// A scripted model on loopback, speaking Anthropic's and OpenAI's streaming protocols.
import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text as bodyOf } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";

export interface Turn {
  inputTokens: number;
  /** Read from the cache, besides `inputTokens`. */
  cachedTokens?: number;
  /** Written to Anthropic's cache. */
  writtenTokens?: number;
  call?: { name: string; namespace?: string; input: object };
  /** The pause before each word of a reply. A word is one token. */
  pausesMs?: number[];
}

type Send = (type: string, fields: object) => void;

const WORD = "word";

async function anthropic(
  send: Send,
  id: string,
  model: string,
  { inputTokens, cachedTokens, writtenTokens, call, pausesMs = [0] }: Turn,
): Promise<void> {
  const usage = {
    input_tokens: inputTokens,
    cache_read_input_tokens: cachedTokens,
    cache_creation_input_tokens: writtenTokens,
    output_tokens: 1,
  };
  send("message_start", { message: { id, type: "message", role: "assistant", model, content: [], usage } });
  send("content_block_start", {
    index: 0,
    content_block: call
      ? { type: "tool_use", id: `toolu_${id}`, name: call.name, input: {} }
      : { type: "text", text: "" },
  });
  for (const pause of pausesMs) {
    await sleep(pause);
    send("content_block_delta", {
      index: 0,
      delta: call
        ? { type: "input_json_delta", partial_json: JSON.stringify(call.input) }
        : { type: "text_delta", text: WORD },
    });
  }
  send("content_block_stop", { index: 0 });
  send("message_delta", {
    delta: { stop_reason: call ? "tool_use" : "end_turn" },
    usage: { output_tokens: pausesMs.length },
  });
  send("message_stop", {});
}

function openAi(send: Send, id: string, { inputTokens, cachedTokens = 0, call }: Turn): void {
  const prompt = inputTokens + cachedTokens;
  const item = call
    ? {
        type: "function_call",
        call_id: `call_${id}`,
        name: call.name,
        namespace: call.namespace,
        arguments: JSON.stringify(call.input),
      }
    : { type: "message", role: "assistant", content: [{ type: "output_text", text: WORD }] };
  send("response.created", { response: { id } });
  send("response.output_item.done", { item });
  send("response.completed", {
    response: {
      id,
      output: [item],
      usage: {
        input_tokens: prompt,
        input_tokens_details: { cached_tokens: cachedTokens },
        output_tokens: 1,
        total_tokens: prompt + 1,
      },
    },
  });
}

export class ScriptedModel {
  /** The body of each request of the main conversation. */
  readonly requests: string[] = [];
  readonly #server = createServer(async (request, response) =>
    this.#answer(request.url ?? "", await bodyOf(request), response),
  );
  #served = 0;

  constructor(private readonly turns: Turn[]) {}

  async listen(): Promise<string> {
    if (!this.#server.listening) await once(this.#server.listen(0, "127.0.0.1").unref(), "listening");
    return `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}`;
  }

  async #answer(url: string, body: string, response: ServerResponse): Promise<void> {
    if (!/\/(messages|responses)(\?|$)/.test(url)) return void response.writeHead(404).end();
    const { model, tools } = JSON.parse(body);
    // Requests with no tools are an agent's side errands, such as finding a title.
    const turn = (tools?.length && this.turns[this.requests.push(body) - 1]) || { inputTokens: 100 };
    const id = `scripted_${++this.#served}`;
    const send: Send = (type, fields) =>
      response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`);
    response.writeHead(200, { "content-type": "text/event-stream" });
    if (url.includes("/messages")) await anthropic(send, id, model, turn);
    else openAi(send, id, turn);
    response.end();
  }
}
