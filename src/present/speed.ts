import type { Mean } from "../core/speed/speed";
import { plural } from "../core/text";
import { rate } from "./format";

const WHO: Record<Mean["who"], string> = { main: "Main model", subagents: "Subagents", combined: "Combined" };

export const meanLine = ({
  who,
  toolCall,
  includesFirstTokenWait,
  tokensPerSecond,
  responses,
}: Mean): { label: string; text: string } => ({
  label: toolCall ? "Main model, tool calls" : WHO[who],
  text: `${rate(tokensPerSecond)} over ${plural(responses, "response")}, ${includesFirstTokenWait ? "with" : "without"} the wait for the first token`,
});
