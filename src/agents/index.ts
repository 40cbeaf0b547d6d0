import { claudeCode } from "./claude-code";
import { cline, roo } from "./cline";
import { codex } from "./codex";
import { copilotChat } from "./copilot-chat";
import { copilotCli } from "./copilot-cli";
import { cursor } from "./cursor";
import { gemini } from "./gemini";
import type { Agent } from "./kit/agent";
import { opencode } from "./opencode";
import { pi, selesai } from "./pi";

export const AGENTS: Agent[] = [
  claudeCode,
  codex,
  cursor,
  copilotChat,
  copilotCli,
  gemini,
  pi,
  selesai,
  opencode,
  cline,
  roo,
];

export const agentNamed = (name: string): Agent | undefined => AGENTS.find((agent) => agent.name === name);
