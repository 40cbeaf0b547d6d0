import { basename, dirname, join } from "node:path";
import type { Agent, HomeFolder, Source } from "../kit/agent";
import { text } from "../kit/json";
import { markdownPresets } from "../kit/presets";
import { meterFormat } from "./meter";
import { eventsFormat } from "./reader";

const configFolder = (home: HomeFolder): string => home.env.COPILOT_HOME || join(home.path, ".copilot");
const roots = (home: HomeFolder): string[] => [join(configFolder(home), "session-state")];

const sourceAt = (path: string): Source => ({
  format: "events",
  path,
  session: basename(path) === "events.jsonl" ? basename(dirname(path)) : basename(path, ".jsonl"),
});

const history = (home: HomeFolder): Source[] =>
  roots(home)
    .flatMap((root) => [...home.files(root), ...home.folders(root).map((folder) => join(folder, "events.jsonl"))])
    .filter((path) => path.endsWith(".jsonl") && home.exists(path))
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

  sessions: (home, workspace) =>
    history(home).filter(({ path }) => workspace.contains(home.opening(path, ({ data }) => text(data?.context?.cwd)))),

  companions: ({ session }, home) => [{ format: "meter", path: join(configFolder(home), "session-store.db"), session }],

  presets: (home, projects) =>
    markdownPresets(home, [
      ...projects.map((project) => join(project, ".github/agents")),
      join(configFolder(home), "agents"),
    ]),

  recognise: (path, opening) =>
    opening.some(({ type, data }) => data && /^(session|user|assistant)\.\w+$/.test(text(type)))
      ? sourceAt(path)
      : undefined,
};
