import type { Rejection } from "../core/speed/gate";
import type { Mean, Measurement, Throughput } from "../core/speed/speed";
import { plural } from "../core/text";
import { rate } from "./format";
import type { Line } from "./sections";

const WHO: Record<Mean["who"], string> = { main: "Main model", subagents: "Subagents", combined: "Combined" };

export const REJECTIONS: Record<Rejection, string> = {
  "no-count": "no output count",
  aborted: "aborted or failed",
  "too-short": "too short",
  stalled: "stalled",
  "few-updates": "too few updates",
  implausible: "implausible",
};

export interface ThroughputView extends Omit<Throughput, "rejected"> {
  rejected: (Omit<Measurement, "rejected"> & { rejected?: string })[];
}

export const throughputView = (throughput: Throughput): ThroughputView => ({
  ...throughput,
  rejected: throughput.rejected.map((each) => ({ ...each, rejected: each.rejected && REJECTIONS[each.rejected] })),
});

export const meanLine = ({ who, toolCall, includesFirstTokenWait, tokensPerSecond, responses }: Mean): Line => ({
  label: toolCall ? "Main model, tool calls" : WHO[who],
  text: `${rate(tokensPerSecond)} over ${plural(responses, "response")}, ${includesFirstTokenWait ? "with" : "without"} the wait for the first token`,
});
