// What a transcript's lines plainly say. It shares no code with the product, whose handoffs are judged against it.

export type Fact = { line: number } & (
  | { kind: "request" | "reply"; text: string }
  | { kind: "call"; id: string; command: string }
  | { kind: "result"; id: string; output: string; exitCode?: number }
  | { kind: "stop" }
);

// biome-ignore lint/suspicious/noExplicitAny: records of any shape, of which a few fields are read
type Raw = any;
type Unplaced = Fact extends infer Each ? (Each extends Fact ? Omit<Each, "line"> : never) : never;

const textOf = (content: Raw): string =>
  typeof content === "string" ? content : (content ?? []).flatMap((block: Raw) => block.text ?? []).join("\n");
const codeIn = (pattern: RegExp, output: string): number | undefined =>
  pattern.test(output) ? Number(pattern.exec(output)?.[1]) : undefined;

function ofClaudeCode({ type, message, isMeta, isSidechain, isCompactSummary }: Raw): Unplaced[] {
  if (!message || isMeta || isSidechain || isCompactSummary) return [];
  if (message.model === "<synthetic>") return [{ kind: "stop" }];
  const blocks = typeof message.content === "string" ? [{ type: "text", text: message.content }] : message.content;
  return blocks.flatMap((block: Raw): Unplaced | [] => {
    if (block.type === "tool_use") return { kind: "call", id: block.id, command: block.input?.command ?? "" };
    if (block.type === "tool_result") {
      const output = textOf(block.content);
      const exitCode = block.is_error
        ? codeIn(/^Exit code (\d+)/, output)
        : /^Command .*background/.test(output)
          ? undefined
          : 0;
      return { kind: "result", id: block.tool_use_id, output, exitCode };
    }
    if (block.type !== "text" || !block.text.trim() || block.text === "Tool loaded.") return [];
    if (block.text.startsWith("[Request interrupted")) return { kind: "stop" };
    return { kind: type === "user" ? "request" : "reply", text: block.text };
  });
}

function ofCodex({ payload }: Raw): Unplaced[] {
  const { type, message, role, content, call_id: id, item } = payload ?? {};
  if (type === "user_message") return [{ kind: "request", text: message }];
  if (item?.type === "UserMessage") return [{ kind: "request", text: textOf(item.content) }];
  if (type === "message" && role === "assistant") return [{ kind: "reply", text: textOf(content) }];
  if (type === "turn_aborted") return [{ kind: "stop" }];
  if (/_call$/.test(type)) return [{ kind: "call", id, command: JSON.parse(payload.arguments ?? "{}").cmd ?? "" }];
  if (!/_call_output$/.test(type)) return [];
  const output = textOf(payload.output);
  return [{ kind: "result", id, output, exitCode: codeIn(/^Process exited with code (\d+)/m, output) }];
}

function ofCopilot({ type, data, agentId }: Raw): Unplaced[] {
  if (agentId || data?.parentToolCallId) return [];
  if (type === "user.message" && !data.source) return [{ kind: "request", text: data.content }];
  if (type === "abort") return [{ kind: "stop" }];
  if (type === "tool.execution_complete") {
    const output = data.result?.content ?? "";
    return [{ kind: "result", id: data.toolCallId, output, exitCode: codeIn(/exit code (\d+)>\s*$/, output) }];
  }
  if (type !== "assistant.message") return [];
  const calls = (data.toolRequests ?? []).map((call: Raw) => ({
    kind: "call",
    id: call.toolCallId,
    command: call.arguments?.command ?? "",
  }));
  return data.content ? [{ kind: "reply", text: data.content }, ...calls] : calls;
}

const READERS: Record<string, (record: Raw) => Unplaced[]> = {
  "claude-code": ofClaudeCode,
  codex: ofCodex,
  "copilot-cli": ofCopilot,
};

export function factsOf(agent: string, lines: string[]): Fact[] {
  return lines.flatMap((text, line) => {
    try {
      return (READERS[agent]?.(JSON.parse(text)) ?? []).map((fact) => ({ ...fact, line }));
    } catch {
      // The publisher's redaction breaks a few lines.
      return [];
    }
  });
}

/** What the user typed, or nothing for an agent's notice in their role. */
export function typedIn(text: string): string {
  const command = /<command-args>([\s\S]*)<\/command-args>/.exec(text)?.[1];
  if (text.startsWith("<command-message>")) return command?.trim() ?? "";
  const bare = text.replace(/<([\w-]+)[^>]*>[\s\S]*?<\/\1>|\[Image[^\]]*\]/g, "").trim();
  return /^\s*<(?!system)/.test(text) || /^(?:This session is being continued|Caveat:|\w+ hook feedback)/.test(bare)
    ? ""
    : bare;
}

export interface TurnEnd {
  /** How many lines the cut keeps. */
  lines: number;
  request: string;
  reply: string;
}

/** The places where a reply is followed by a further request. */
export function turnEndsIn(facts: Fact[]): TurnEnd[] {
  const ends: TurnEnd[] = [];
  let request = "";
  for (const [at, fact] of facts.entries()) {
    const typed = fact.kind === "request" ? typedIn(fact.text) : "";
    const before = facts[at - 1];
    if (typed && before?.kind === "reply") ends.push({ lines: before.line + 1, request, reply: before.text });
    request = typed || request;
  }
  return ends;
}

export interface TestRun {
  lines: number;
  command: string;
  output: string;
  /** `exit` is the exit code of a lone command. `output` is a count of failures where a pipe hid the code. */
  evidence: "exit" | "output";
  failed: boolean;
}

const TEST_COMMAND = /^(?:cd \S+ && )?(?:\S+ ){1,2}test(?::\w+)?(?: [^;&|\n]*)?(?:2>&1)? *(\|[^;&\n]*)?$/;
const REPORTS_FAILURE = /--- FAIL|^FAIL\b|\b[1-9]\d* fail(?:ed|ures?)?\b/m;

export function testRunsIn(facts: Fact[]): TestRun[] {
  const commands = new Map(facts.flatMap((fact) => (fact.kind === "call" ? [[fact.id, fact.command]] : [])));
  return facts.flatMap((fact): TestRun | [] => {
    if (fact.kind !== "result" || fact.exitCode === undefined) return [];
    const command = commands.get(fact.id) ?? "";
    const [isTest, pipe] = TEST_COMMAND.exec(command) ?? [];
    const run = { lines: fact.line + 1, command, output: fact.output };
    if (!isTest || /^(?:grep|rg|ls|git|echo|cat|rm|mkdir|find|cd \S+$)\b/.test(command)) return [];
    if (!pipe) return { ...run, evidence: "exit", failed: fact.exitCode > 0 };
    return REPORTS_FAILURE.test(fact.output) ? { ...run, evidence: "output", failed: true } : [];
  });
}
