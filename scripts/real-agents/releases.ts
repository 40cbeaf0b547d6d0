import { obtainPackages } from "../isolation";

/** The node_modules with the releases that Leeway is tried against. */
export const obtainAgents = (): string =>
  obtainPackages("agents", [
    "@anthropic-ai/claude-code@2.1.358",
    "@openai/codex@0.177.4",
    "@earendil-works/pi-coding-agent@1.12.0",
  ]);
