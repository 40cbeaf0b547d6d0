import { unwrapper } from "../kit/prompts";

export const unwrap = unwrapper({
  preamble: /^# (?:Context from my IDE setup|Files mentioned by the user)[\s\S]*?## My request for Codex:/,
});
