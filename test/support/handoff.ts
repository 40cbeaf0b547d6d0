import { ClaudeLog } from "./claude";
import { Home } from "./home";

export const begin = (prompt = "Add coupons to the cart") => new ClaudeLog(new Home()).prompt(prompt);

export async function handOffFile(home, transcript, question = {}) {
  const handoff = await home.api().handoff({ transcript, ...question });
  const { text } = handoff.checkpoint;
  const section = (heading) => text.split(/^## /m).find((part) => part.startsWith(`${heading}\n`)) ?? "";
  return { ...handoff, text, section };
}
export const handOff = (log, question) => handOffFile(log.home, log.save(), question);
