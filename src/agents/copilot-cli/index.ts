import { basename, dirname, join } from "node:path";
import type { Agent, Host, Source } from "../agent";
import { text } from "../json";
import { markdownPresets } from "../presets";
import { meterFormat } from "./meter";
import { eventsFormat } from "./reader";

const configFolder = (host: Host): string => host.env.COPILOT_HOME || join(host.home, ".copilot");
const roots = (host: Host): string[] => [join(configFolder(host), "session-state")];

const sourceAt = (path: string): Source => ({
  format: "events",
  path,
  session: basename(path) === "events.jsonl" ? basename(dirname(path)) : basename(path, ".jsonl"),
});

const history = (host: Host): Source[] =>
  roots(host)
    .flatMap((root) => [...host.files(root), ...host.folders(root).map((folder) => join(folder, "events.jsonl"))])
    .filter((path) => path.endsWith(".jsonl") && host.exists(path))
    .map(sourceAt);

export const copilotCli: Agent = {
  name: "copilot-cli",
  label: "Copilot CLI",
  command: "copilot",
  typicalFixedPrompt: 12_000,
  formats: { events: eventsFormat, meter: meterFormat },
  roots,
  history,
  watched: roots,
  windowRules: () => ({ assumed: 128_000 }),

  sessions: (host, workspace) =>
    history(host).filter(({ path }) => workspace.contains(host.opening(path, ({ data }) => text(data?.context?.cwd)))),

  companions: ({ session }, host) => [{ format: "meter", path: join(configFolder(host), "session-store.db"), session }],

  presets: (host, projects) =>
    markdownPresets(host, [
      ...projects.map((project) => join(project, ".github/agents")),
      join(configFolder(host), "agents"),
    ]),

  recognise: (path, opening) =>
    opening.some(({ type, data }) => data && /^(session|user|assistant)\.\w+$/.test(text(type)))
      ? sourceAt(path)
      : undefined,
};
