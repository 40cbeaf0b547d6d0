import { unwrapper } from "../kit/prompts";

export const unwrap = unwrapper({
  addedText: /^# [\s\S]*?## My request(?: for Codex)?:/,
});
