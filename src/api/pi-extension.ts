// Loaded into an agent's own process, through the extension that connecting it adds.
import { runExtension } from "../agents/extension";
import { Store } from "../engine/platform/store";
import { recordObservations } from "../engine/sources/observations";

/** `agent` is pi, or one that is built on it. */
export function start(api: Parameters<typeof runExtension>[0], agent: string, folder: string): void {
  const store = new Store(folder);
  runExtension(api, (session, events) => recordObservations(store, agent, session, events, Date.now()));
}
