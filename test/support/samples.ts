// A small session in each file format but Claude Code's and Codex's, which have builders of their own.
import { pathToFileURL } from "node:url";

const T = Date.UTC(2027, 0, 2, 10);
const iso = (seconds) => new Date(T + seconds * 1000).toISOString();
const USER = ".config/Code/User";

export const SAMPLES = {
  gemini(home) {
    home.write(".gemini/tmp/shop/.project_root", home.project);
    const tokens = (input) => ({ input, cached: 400, output: 30, thoughts: 70 });
    const first = {
      id: "g1",
      timestamp: iso(2),
      type: "gemini",
      content: "",
      model: "gemini-2.5-pro",
      tokens: tokens(1000),
    };
    const call = { id: "c1", name: "run_shell_command", args: { command: "npm test" } };
    const result = [{ functionResponse: { id: "c1", response: { output: "1 failed\nExit Code: 1" } } }];
    return [
      ".gemini/tmp/shop/chats/session-a.jsonl",
      [
        { sessionId: "g", projectHash: "x", kind: "main" },
        { id: "u0", timestamp: iso(0), type: "user", content: [{ text: "<session_context>…</session_context>" }] },
        { id: "u1", timestamp: iso(1), type: "user", content: [{ text: "Fix the cart" }] },
        first,
        { ...first, toolCalls: [{ ...call, status: "scheduled" }] },
        { ...first, toolCalls: [{ ...call, status: "success", result }] },
        { id: "u2", timestamp: iso(3), type: "user", content: result },
        {
          id: "g2",
          timestamp: iso(4),
          type: "gemini",
          content: "Done.",
          model: "gemini-2.5-pro",
          tokens: tokens(2000),
        },
      ],
    ];
  },

  pi(home) {
    const answer = (seconds, usage, rest) => ({
      type: "message",
      timestamp: iso(seconds),
      message: {
        role: "assistant",
        model: "claude-sonnet-4-5",
        content: [],
        timestamp: T + seconds * 1000 - 1000,
        usage,
        ...rest,
      },
    });
    return [
      `.pi/agent/sessions/--${home.project.slice(1).replaceAll("/", "-")}--/2027-01-02T10-00-00-000Z_p.jsonl`,
      [
        { type: "session", version: 3, id: "p", timestamp: iso(0), cwd: home.project },
        { type: "message", timestamp: iso(1), message: { role: "user", content: "Fix the cart" } },
        answer(2, { input: 5, cacheRead: 700, cacheWrite: 200, output: 95, totalTokens: 1000 }, { stopReason: "stop" }),
        answer(3, { input: 0, output: 0 }, { stopReason: "error" }),
        { type: "usage", timestamp: iso(4), kind: "cache_warm", usage: { input: 1, cacheRead: 900, output: 1 } },
      ],
    ];
  },

  "copilot-cli"(home) {
    const event = (seconds, type, data) => ({ id: `e${seconds}`, timestamp: iso(seconds), type, data });
    const run = (from, count, inputTokens) => [
      event(from + 1, "user.message", { content: "Fix the cart" }),
      event(from + 2, "assistant.message", {
        messageId: `m${from}`,
        model: "gpt-5-mini",
        content: "Done.",
        outputTokens: 50,
      }),
      event(from + 3, "session.shutdown", {
        currentTokens: 11_000,
        modelMetrics: {
          "gpt-5-mini": {
            requests: { count },
            usage: { inputTokens, cacheReadTokens: 100 * count, outputTokens: 50 * count },
          },
        },
      }),
    ];
    return [
      ".copilot/session-state/c/events.jsonl",
      [
        event(0, "session.start", { sessionId: "c", context: { cwd: home.project } }),
        ...run(0, 1, 1000),
        event(86_400, "session.resume", {}),
        ...run(86_400, 2, 2500),
      ],
    ];
  },

  "copilot-chat"(home) {
    home.write(`${USER}/workspaceStorage/w/workspace.json`, { folder: pathToFileURL(home.project).href });
    const request = (requestId) => ({
      requestId,
      timestamp: T,
      modelId: "copilot/gpt-5",
      message: { text: "Fix the cart" },
      response: [],
    });
    const selectedModel = { metadata: { maxInputTokens: 100_000, maxOutputTokens: 20_000 } };
    return [
      `${USER}/workspaceStorage/w/chatSessions/v.jsonl`,
      [
        { kind: 0, v: { version: 3, sessionId: "v", requests: [], inputState: { selectedModel } } },
        { kind: 2, k: ["requests"], v: [request("undone")] },
        { kind: 2, k: ["requests"], i: 0, v: [request("r1")] },
        { kind: 1, k: ["requests", 0, "completionTokens"], v: 40 },
        { kind: 1, k: ["requests", 0, "completionTokens"], v: 100 },
        { kind: 1, k: ["requests", 0, "promptTokens"], v: 29_900 },
        { kind: 1, k: ["__proto__", "polluted"], v: true },
        { kind: 1, k: ["requests", 0, "result"], v: { timings: { totalElapsed: 2000 } } },
      ],
    ];
  },

  cursor(home) {
    const prompt =
      "<timestamp>Saturday, Jan 2, 2027, 3:30 PM (UTC+5:30)</timestamp>\n<user_query>\nFix the cart\n</user_query>";
    return [
      `.cursor/projects/${home.project.match(/[A-Za-z0-9]+/g).join("-")}/agent-transcripts/chat/chat.jsonl`,
      [
        { role: "user", message: { content: [{ type: "text", text: prompt }] } },
        {
          role: "assistant",
          message: {
            content: [
              { type: "text", text: "[REDACTED]" },
              { type: "tool_use", name: "StrReplace", input: { path: "cart.ts" } },
            ],
          },
        },
        { type: "turn_ended", status: "success" },
      ],
    ];
  },

  cline(home) {
    home.write(".cline/data/sessions/s/s.json", { cwd: home.project });
    const metrics = { inputTokens: 1000, cacheReadTokens: 600, cacheWriteTokens: 100, outputTokens: 50 };
    const messages = [
      { id: "u", role: "user", content: [{ type: "text", text: "Fix the cart" }] },
      {
        id: "a",
        role: "assistant",
        ts: T,
        modelInfo: { id: "claude-sonnet-4-5" },
        metrics,
        content: [{ type: "text", text: "Done." }],
      },
    ];
    return [".cline/data/sessions/s/s.messages.json", [{ version: 1, agent: "lead", sessionId: "s", messages }]];
  },

  "old cline"(home) {
    const storage = `${USER}/globalStorage/saoudrizwan.claude-dev`;
    home.write(`${storage}/state/taskHistory.json`, [{ id: "1", cwdOnTaskInitialization: home.project }]);
    const request = "<task>…</task><environment_details># Context Window Usage\n0 / 128K tokens used";
    return [
      `${storage}/tasks/1/ui_messages.json`,
      [task({ request, tokensIn: 0, tokensOut: 50, cacheWrites: 100, cacheReads: 600 })],
    ];
  },

  roo(home) {
    const folder = `${USER}/globalStorage/rooveterinaryinc.roo-cline/tasks/1`;
    home.write(`${folder}/history_item.json`, { workspace: home.project });
    return [
      `${folder}/ui_messages.json`,
      [task({ apiProtocol: "anthropic", tokensIn: 1000, tokensOut: 50, cacheWrites: 100, cacheReads: 600 })],
    ];
  },
};

const task = (details) => [
  { ts: T, type: "say", say: "text", text: "Fix the cart" },
  { ts: T + 1, type: "say", say: "api_req_started", text: JSON.stringify(details) },
  { ts: T + 2, type: "say", say: "completion_result", text: "Done." },
];
