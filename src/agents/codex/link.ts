import { basename, join } from "node:path";
import { optional, text } from "../kit/json";
import { commonAnswer, commonCall, commonHooks, type Link } from "../kit/link";
import { configFolder, headerOf, namedSource } from "./paths";
import { hookAction } from "./tools";

const EVENTS = { UserPromptSubmit: "", PreToolUse: "spawn_agent|Agent|apply_patch", PostToolUse: "", Stop: "" };

export const link: Link = {
  afterwards: () => "Codex runs a hook only once you trust it: start Codex and approve Leeway’s in /hooks.",

  additions: (home, launcher) => [
    ...commonHooks(join(configFolder(home), "hooks.json"), launcher, EVENTS),
    {
      file: join(configFolder(home), "config.toml"),
      kind: "toml-table",
      name: "mcp_servers.leeway",
      lines: [`command = ${JSON.stringify(launcher.path)}`, 'args = ["mcp"]', 'env_vars = ["CODEX_HOME"]'],
    },
  ],

  hooks: {
    holdsInsteadOfAsking: true,

    read(payload, home) {
      const path = text(payload.transcript_path);
      const call = payload.turn_id || basename(path).startsWith("rollout-") ? commonCall(payload) : undefined;
      if (!call) return undefined;
      const header = path ? home.opening(path, headerOf) : undefined;
      return {
        ...call,
        reaches: header?.parent ? { agent: false, user: false } : call.reaches,
        action: call.event === "PreToolUse" ? hookAction(text(payload.tool_name), payload.tool_input) : undefined,
        source: header && namedSource(path, header, home),
        observed: [],
      };
    },
    answer: (reply, call) => commonAnswer(reply, call, "deny"),
  },

  callerOf: (meta) => ({ session: optional(meta?.["x-codex-turn-metadata"]?.session_id ?? meta?.threadId) }),
};
