import type { WindowRules } from "../../core/session/window-rules";
import type { HomeFolder, SessionFacts } from "../kit/agent";
import { count, entries } from "../kit/json";
import { standardClaudeWindow } from "../kit/windows";
import { configurations } from "./settings";

export function windowRules({ model, cwd }: SessionFacts, home: HomeFolder): WindowRules {
  const providers = configurations(home, cwd ? [cwd] : []).flatMap(({ provider }) => entries(provider));
  return {
    configured: providers.map(([, { models }]) => count(models?.[model]?.limit?.context)).find(Boolean),
    listed: standardClaudeWindow(model, "api-default"),
  };
}
