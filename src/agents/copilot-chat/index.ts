import { defineAgent } from "../kit/define";
import { recognise, roots, sessions, watched } from "./paths";
import { chatFormat, patchesFormat } from "./reader";

export const copilotChat = defineAgent({
  name: "copilot-chat",
  label: "Copilot Chat",
  typicalFixedPrompt: 15_000,
  formats: { chat: chatFormat, patches: patchesFormat },
  readerRevision: 2,
  roots,
  sessions,
  watched,
  recognise,
  // Copilot gives a model a smaller window than its maker does, so no catalog applies.
  windowRules: () => ({ assumed: 128_000 }),
});
