import { unwrapper } from "../kit/prompts";

export const unwrap = unwrapper({
  preamble: /^# [\s\S]*?## My request(?: for Codex)?:/,
});
