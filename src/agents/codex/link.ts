import { basename, join } from "node:path";
import type { HomeFolder } from "../kit/agent";
import { optional, text } from "../kit/json";
import { commonAnswer, commonCall, commonHooks, FRESH_STARTS, findStartHook, type Link } from "../kit/link";
import { plainJson } from "../kit/settings-text";
import { configFolder, headerOf, namedSource } from "./paths";
import { configurations } from "./settings";
import { hookAction } from "./tools";

const EVENTS = {
  UserPromptSubmit: "",
  PreToolUse: "spawn_agent|Agent|apply_patch",
  PostToolUse: "",
  Stop: "",
  SessionStart: FRESH_STARTS,
};

const hooksFile = (home: HomeFolder): string => join(configFolder(home), "hooks.json");

const isFalse = (value: unknown): boolean => value === false;

export const link: Link = {
  afterwards: () => "Codex runs a hook only once you trust it: start Codex and approve Leeway’s in /hooks.",

  additions: (home, launcher) => [
    ...commonHooks(hooksFile(home), launcher, EVENTS),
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
        reaches: header?.parent || header?.internal ? { agent: false, user: false } : call.reaches,
        action: call.event === "PreToolUse" ? hookAction(text(payload.tool_name), payload.tool_input) : undefined,
        source: header && namedSource(path, header, home),
        observed: [],
      };
    },
    answer: (reply, call) => commonAnswer(reply, call, "deny"),

    atStart(home, launcher, cwd) {
      const files = configurations(home, cwd);
      if (isFalse(files.find(({ features }) => features?.hooks !== undefined)?.features?.hooks)) return "turned-off";
      const found = findStartHook(home.settings(hooksFile(home), plainJson), launcher);
      if (typeof found === "string") return found;
      const approval = files.at(-1)?.hooks?.state?.[`${hooksFile(home)}:session_start:${found.place}`];
      return approval?.trusted_hash && !isFalse(approval.enabled) ? "ready" : "unapproved";
    },
  },

  callerOf: (meta) => ({ session: optional(meta?.["x-codex-turn-metadata"]?.session_id ?? meta?.threadId) }),
};
