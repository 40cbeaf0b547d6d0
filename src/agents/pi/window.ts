import { join } from "node:path";
import type { WindowRules } from "../../core/session/window-rules";
import type { HomeFolder, SessionFacts } from "../kit/agent";
import { count, entries, list, text } from "../kit/json";
import { settingsFolders } from "../kit/paths";
import { standardClaudeWindow } from "../kit/windows";
import { configFolder } from "./paths";

const RESERVED_TOKENS = 16_384;

export function windowRules(name: string, { model, cwd }: SessionFacts, home: HomeFolder): WindowRules {
  const providers = entries(home.json(join(configFolder(name, home), "models.json"))?.providers);
  const described = providers.flatMap(([, { modelOverrides, models }]) => [
    modelOverrides?.[model],
    list(models).find(({ id }) => text(id) === model),
  ]);
  const folders = settingsFolders([cwd], `.${name}`, configFolder(name, home));
  const compaction = Object.assign(
    {},
    ...folders.reverse().map((folder) => home.json(join(folder, "settings.json"))?.compaction),
  );
  return {
    configured: described.map((each) => count(each?.contextWindow)).find(Boolean),
    listed: standardClaudeWindow(model, "api-default"),
    compactsAt: (window) =>
      compaction.enabled === false ? undefined : window - (count(compaction.reserveTokens) || RESERVED_TOKENS),
  };
}
