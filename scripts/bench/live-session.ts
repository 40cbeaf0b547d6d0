import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { sharedPath } from "../shared-data";
import { HOME, PROJECT, put } from "./rig";

const ORIGINAL = "data/public/claude-code/marot+spotter/fa812bfe-b295-4cca-9c2f-fdf01028cb46.jsonl";

/** A Claude Code session of the benchmark's project, which can be made long and then kept growing. */
export class LiveSession {
  readonly path: string;
  #responses = 0;

  constructor(
    readonly id: string,
    home = HOME,
    readonly folder = PROJECT,
  ) {
    this.path = put(join(home, ".claude/projects", folder.replace(/[^A-Za-z0-9]/g, "-"), `${id}.jsonl`), "");
  }

  /** Repeats a public session under fresh ids. */
  fill(megabytes: number): this {
    const original = readFileSync(sharedPath(ORIGINAL), "utf8").replace(
      /"cwd":"[^"]*"/g,
      `"cwd":${JSON.stringify(this.folder)}`,
    );
    for (let copy = 0; copy * original.length < megabytes * 1e6; copy++)
      put(this.path, original.replace(/"(msg_|toolu_|uuid":")/g, `"$1${this.id}${copy}`), "a");
    return this;
  }

  turn(contextTokens: number, prompt = "Fix the next test"): this {
    const id = `${this.id}-${Date.now()}-${++this.#responses}`;
    const common = { sessionId: this.id, cwd: this.folder, timestamp: new Date().toISOString() };
    const usage = { input_tokens: 10, cache_read_input_tokens: contextTokens - 10, output_tokens: 50 };
    const records = [
      { ...common, type: "user", uuid: `user-${id}`, message: { content: prompt } },
      {
        ...common,
        type: "assistant",
        uuid: id,
        message: {
          id,
          model: "claude-sonnet-4-5",
          content: [{ type: "text", text: "Done." }],
          stop_reason: "end_turn",
          usage,
        },
      },
    ];
    put(this.path, records.map((record) => `${JSON.stringify(record)}\n`).join(""), "a");
    return this;
  }

  payload(fields: object): string {
    return JSON.stringify({ session_id: this.id, transcript_path: this.path, cwd: this.folder, ...fields });
  }

  remove(): void {
    rmSync(this.path);
  }
}
