import { type Agent, EVERYWHERE } from "./agent";

type Essentials = "name" | "label" | "typicalFixedPrompt" | "formats" | "roots" | "sessions" | "recognise";

export type AgentDefinition = Pick<Agent, Essentials> & Partial<Agent>;

export function defineAgent(definition: AgentDefinition): Agent {
  const agent: Agent = {
    history: (home) => agent.sessions(home, EVERYWHERE).flatMap((main) => [main, ...agent.subagents(main, home)]),
    watched: (home) => agent.roots(home),
    sideSources: () => [],
    subagents: () => [],
    presets: () => [],
    windowRules: () => ({}),
    ...definition,
  };
  return agent;
}
