import { join } from "node:path";
import type { Action, EventBody } from "../../core/events";
import { totalTokens } from "../../core/tokens";
import { count, type Json, list, splitInput, text } from "../kit/json";
import type { Addition, Link } from "../kit/link";
import { fromUrlPath } from "../kit/paths";
import { toolAction } from "../kit/tools";
import { configFolder } from "./paths";
import { TOOLS } from "./tools";

// biome-ignore lint/suspicious/noTemplateCurlyInString: Cursor fills it in
const WORKSPACE_FOLDER = "${workspaceFolder}";
const EVENTS = ["postToolUse", "subagentStart", "preCompact", "stop"];

/** A turn's usage adds up all its model calls, so it is spend and never a context size. */
function observedAt(event: string, payload: Json, identity: EventBody): EventBody[] {
  if (event === "precompact") {
    return [
      { kind: "window", tokens: count(payload.context_window_size) },
      { kind: "compaction", automatic: text(payload.trigger) !== "manual" },
    ];
  }
  const usage = splitInput(
    payload.input_tokens,
    payload.cache_read_tokens,
    payload.cache_write_tokens,
    payload.output_tokens,
  );
  const key = `${text(payload.conversation_id)}:${text(payload.generation_id)}:${count(payload.loop_count)}`;
  const model = (text(payload.model_id) || text(payload.model)).replace(/^default$/, "auto");
  return event === "stop" && totalTokens(usage) ? [identity, { kind: "response", key, model, usage, aside: true }] : [];
}

function actionAt(event: string, payload: Json): Action | undefined {
  if (event === "pretooluse") return toolAction(TOOLS, text(payload.tool_name), payload.tool_input);
  return event === "subagentstart" ? toolAction(TOOLS, "Task", payload) : undefined;
}

export const link: Link = {
  afterwards: (hasTools) =>
    `From the next turn on, Cursor’s usage is recorded and its agent gets Leeway’s warnings${hasTools ? " and MCP tools" : ""}.`,

  additions(home, launcher) {
    const file = join(configFolder(home), "hooks.json");
    return [
      { file, kind: "property", at: ["version"], value: 1 },
      ...EVENTS.map(
        (event): Addition => ({
          file,
          kind: "item",
          at: ["hooks", event],
          value: { command: `${launcher.command} hook` },
        }),
      ),
      {
        file: join(configFolder(home), "mcp.json"),
        kind: "property",
        at: ["mcpServers", "leeway"],
        // Cursor starts the server in the home folder.
        value: { command: launcher.path, args: ["mcp", WORKSPACE_FOLDER] },
      },
    ];
  },

  hooks: {
    holdsInsteadOfAsking: true,

    read(payload) {
      // Events that come through Claude Code's settings may be spelled as it spells them.
      const event = text(payload.hook_event_name).toLowerCase();
      const [session, path] = [text(payload.conversation_id), text(payload.transcript_path)];
      if (!event || !session) return undefined;
      const cwd = fromUrlPath(text(list(payload.workspace_roots)[0]));
      return {
        event,
        session,
        cwd,
        turn: text(payload.generation_id),
        source: path ? { format: path.endsWith(".txt") ? "text" : "transcript", path, session, cwd } : undefined,
        action: actionAt(event, payload),
        reaches: { agent: event === "posttooluse", user: false },
        observed: observedAt(event, payload, { kind: "identity", session, cwd }),
      };
    },
    answer: ({ toAgent, question }) => ({
      additional_context: toAgent,
      ...(question && { permission: "deny", user_message: question, agent_message: question }),
    }),
  },
};
