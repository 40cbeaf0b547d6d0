import type { Agent } from "./agent";
import { claudeCode } from "./claude-code";
import { codex } from "./codex";

export const AGENTS: Agent[] = [claudeCode, codex];

export const agentNamed = (name: string): Agent | undefined => AGENTS.find((agent) => agent.name === name);
