// Loaded into an agent's own process, through the extension that connecting it adds.
import { agentNamed } from "../agents";
import { Store } from "../engine/platform/store";
import { recordObservations } from "../engine/sources/observations";

export function start(api: never, agent: string, folder: string): void {
  const store = new Store(folder);
  agentNamed(agent)?.link?.runExtension?.(api, (session, events) =>
    recordObservations(store, agent, session, events, Date.now()),
  );
}
