import { join } from "node:path";
import { SECOND } from "../../core/calendar";
import type { EventBody } from "../../core/events";
import type { Source } from "../kit/agent";
import { count, isTrue, type Json, optional, text } from "../kit/json";
import { commonAnswer, commonCall, commonHooks, FRESH_STARTS, findStartHook, type Link } from "../kit/link";
import { limitsIn } from "./limits";
import { configFolder, mainSource, stateFile } from "./paths";
import { revealedIn } from "./revealed";
import { readSettingsFiles } from "./settings-files";
import { statusLine } from "./status-line";
import { actionOf } from "./tools";

const EVENTS = {
  UserPromptSubmit: "",
  PreToolUse: "Agent|Task|ExitPlanMode|Write",
  PostToolUse: "",
  Stop: "",
  SessionStart: FRESH_STARTS,
};

const sourceOf = ({ transcript_path }: Json): Source | undefined =>
  text(transcript_path) ? mainSource(text(transcript_path)) : undefined;

function cacheIn({ prompt_cache }: Json): EventBody[] {
  const expiresAt = count(prompt_cache?.expires_at) * SECOND;
  return expiresAt ? [{ kind: "cache", expiresAt }] : [];
}

export const link: Link = {
  afterwards: (hasTools) => `New sessions get Leeway’s warnings${hasTools ? " and its MCP tools" : ""}.`,

  additions(home, launcher) {
    const settings = join(configFolder(home), "settings.json");
    const server = { type: "stdio", command: launcher.path, args: ["mcp"] };
    return [
      ...commonHooks(settings, launcher, EVENTS),
      statusLine(settings, launcher, home),
      { file: stateFile(home), kind: "property", at: ["mcpServers", "leeway"], value: server },
    ];
  },

  lock: (home) => `${stateFile(home)}.lock`,

  hooks: {
    read(payload, home) {
      const call = commonCall(payload);
      const action =
        call?.event === "PreToolUse" ? actionOf(text(payload.tool_name), payload.tool_input, "") : undefined;
      return call && { ...call, action, source: sourceOf(payload), observed: revealedIn(payload, home) };
    },
    answer: (reply, call) => commonAnswer(reply, call, "ask"),

    atStart(home, launcher, cwd) {
      const { levels } = readSettingsFiles(home, cwd);
      const found = findStartHook(levels.at(-1)?.[0], launcher);
      const isDisabled = levels.flat().find((file) => "disableAllHooks" in file)?.disableAllHooks;
      if (isTrue(isDisabled) || levels[0]?.some((file) => isTrue(file.allowManagedHooksOnly))) return "turned-off";
      return typeof found === "string" ? found : "ready";
    },
  },

  readStatusLine(payload, home) {
    const limits = limitsIn(payload.rate_limits);
    const [session, cwd] = [text(payload.session_id), text(payload.workspace?.project_dir ?? payload.cwd)];
    return session
      ? {
          session,
          cwd,
          source: sourceOf(payload),
          observed: [...revealedIn(payload, home), ...cacheIn(payload), ...limits],
        }
      : undefined;
  },

  callerOf: (meta, { env }) => ({
    call: optional(meta?.["claudecode/toolUseId"]),
    startedBy: env.CLAUDE_CODE_SESSION_ID,
  }),
};
