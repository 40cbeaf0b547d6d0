// Runs each real agent without naming a model, and checks that Leeway's own lists price the one that it takes.
import { join } from "node:path";
import { listPrices } from "../../src/core/pricing/catalog";
import type { UsageReport } from "../../src/core/usage/usage-report";
import type { ScriptedModel, Turn } from "./model";

interface Trial {
  env: Record<string, string>;
  model: ScriptedModel;
  write(name: string, content: string): void;
  run(program: string, ...args: string[]): Promise<string>;
  leeway(...args: string[]): Promise<string>;
}

interface Bench {
  newTrial(turns: Turn[]): Trial;
  node: string;
  modules: string;
  report(claim: string, holds: boolean): void;
}

const PROMPT = "Fix the cart";

const AGENTS: Record<string, (trial: Trial, url: string, bench: Bench) => Promise<string>> = {
  "Claude Code"(trial, url, { modules }) {
    Object.assign(trial.env, {
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: "scripted",
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    });
    return trial.run(join(modules, ".bin/claude"), "-p", PROMPT);
  },
  Codex(trial, url, { node, modules }) {
    const provider = `[model_providers.scripted]\nname = "scripted"\nbase_url = "${url}/v1"\n`;
    trial.write(".codex/config.toml", `model_provider = "scripted"\n\n${provider}`);
    return trial.run(node, join(modules, ".bin/codex"), "exec", "--skip-git-repo-check", PROMPT);
  },
  pi(trial, url, { node, modules }) {
    trial.write(".pi/agent/models.json", JSON.stringify({ providers: { anthropic: { baseUrl: url } } }));
    Object.assign(trial.env, { ANTHROPIC_API_KEY: "scripted", PI_OFFLINE: "1" });
    return trial.run(node, join(modules, ".bin/pi"), "-p", PROMPT);
  },
};

export async function checkDefaultPrices(bench: Bench): Promise<void> {
  for (const [label, runAgent] of Object.entries(AGENTS)) {
    const trial = bench.newTrial([{ inputTokens: 10_000 }]);
    await runAgent(trial, await trial.model.listen(), bench);
    const { rows, cost }: UsageReport = JSON.parse(await trial.leeway("usage", "--by", "model", "--json"));
    const models = rows.map(({ key }) => key);
    // The agent's own figure would hide a missing price, which a session under way still needs.
    const areListed = models.every((model) => listPrices({ model })(Date.now()));
    bench.report(`${label}: its default model has a price (${models.join(", ")})`, areListed && Boolean(cost));
  }
}
