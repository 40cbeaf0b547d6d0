import { defineAgent } from "../kit/define";
import { presetsIn } from "../kit/presets";
import { meterFormat } from "./meter";
import { configFolder, history, recognise, roots, sessions, sideSources } from "./paths";
import { eventsFormat } from "./reader";

export const copilotCli = defineAgent({
  name: "copilot-cli",
  label: "Copilot CLI",
  command: "copilot",
  typicalFixedPrompt: 12_000,
  formats: { events: eventsFormat, meter: meterFormat },
  roots,
  history,
  sessions,
  recognise,
  sideSources,
  windowRules: () => ({ assumed: 128_000 }),
  presets: presetsIn(".github", configFolder),
});
