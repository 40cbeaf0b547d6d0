// Writes Claude Code transcripts, one line of story at a time.
import { jsonLines } from "./home";

export class ClaudeLog {
  records = [];
  count = 0;
  context = 20_000;
  model = "claude-sonnet-4-5";
  time = Date.now() - 5 * 60_000;
  common = {};
  cacheFor = "1h";

  constructor(home, id = "session-1", cwd = home.project) {
    this.home = home;
    this.id = id;
    this.cwd = cwd;
    this.folder = `.claude/projects/${cwd.replace(/[^A-Za-z0-9]/g, "-")}`;
    this.path = `${this.folder}/${id}.jsonl`;
  }

  take() {
    return jsonLines(this.records.splice(0));
  }

  save() {
    return this.home.save(this);
  }

  add(record, afterMs = 10) {
    this.time += afterMs;
    const identity = { sessionId: this.id, cwd: this.cwd, version: "2.1.360", uuid: this.nextId("line") };
    this.records.push({ ...identity, timestamp: new Date(this.time).toISOString(), ...this.common, ...record });
    return this;
  }

  nextId(kind) {
    return `${kind}-${this.common.agentId ?? this.id}-${++this.count}`;
  }

  prompt(content) {
    return this.add({ type: "user", message: { role: "user", content } });
  }

  respond(
    block,
    { context = this.context + 100, output = 80, id = this.nextId("msg"), stop, usage, ms = 1000, ...rest } = {},
  ) {
    this.context = context;
    const counts = {
      input_tokens: 10,
      cache_read_input_tokens: context - 110,
      cache_creation_input_tokens: 100,
      output_tokens: output,
    };
    const stop_reason = stop === undefined ? (block.type === "text" ? "end_turn" : "tool_use") : stop;
    const message = {
      id,
      model: this.model,
      role: "assistant",
      content: [block],
      stop_reason,
      usage: { ...counts, ...usage },
    };
    return this.add({ type: "assistant", message, promptCacheRequested: this.cacheFor, ...rest }, ms);
  }

  reply(text, options = {}) {
    return this.respond({ type: "text", text }, options);
  }

  turn(prompt, context = undefined) {
    return this.prompt(prompt).reply("Done.", { context });
  }

  call(name, input, options = {}) {
    this.lastCall = this.nextId("call");
    return this.respond({ type: "tool_use", id: this.lastCall, name, input }, options);
  }

  result(content, { failed = false, ...rest } = {}) {
    const block = { type: "tool_result", tool_use_id: this.lastCall, content, is_error: failed };
    return this.add({ type: "user", message: { role: "user", content: [block] }, ...rest });
  }

  read(file, content) {
    return this.call("Read", { file_path: `${this.cwd}/${file}` }).result(content);
  }

  edit(file) {
    return this.call("Edit", { file_path: `${this.cwd}/${file}`, old_string: "a", new_string: "b" }).result("Edited.");
  }

  create(file, content) {
    return this.call("Write", { file_path: `${this.cwd}/${file}`, content }).result("Written.");
  }

  shell(command, output, failed = false) {
    return this.call("Bash", { command }).result(output, { failed });
  }

  todos(statuses) {
    const todos = Object.entries(statuses).map(([content, status]) => ({ content, status }));
    return this.call("TodoWrite", { todos }).result("Updated.");
  }

  compact(postTokens = 6000) {
    return this.add({ type: "system", subtype: "compact_boundary", compactMetadata: { trigger: "auto", postTokens } });
  }

  /** A subagent that answers once, on `answeredBy`, in a file of its own. */
  delegate(input, answeredBy = this.model, result = {}) {
    const agentId = this.nextId("a").replaceAll("-", "");
    this.call("Agent", { description: "Find the bug", prompt: "Look in the cart.", ...input });
    const child = new ClaudeLog(this.home, this.id, this.cwd);
    Object.assign(child, { model: answeredBy, time: this.time, context: 5000, common: { isSidechain: true, agentId } });
    child.path = `${this.folder}/${this.id}/subagents/agent-${agentId}.jsonl`;
    child.turn(input.prompt ?? "Look in the cart.").save();
    this.time = child.time;
    return this.result("It is in the tax.", { toolUseResult: { agentId, ...result } });
  }
}
