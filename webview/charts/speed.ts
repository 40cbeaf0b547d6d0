import type { ChartConfiguration, ChartDataset, PointStyle } from "chart.js";
import type { Measurement } from "../../src/core/speed/speed";
import { exact } from "../../src/core/text";
import { clock, rate } from "../../src/present/format";
import { axis, chartColour } from "./theme";

export function speedChart(accepted: Measurement[], rejected: Measurement[]): ChartConfiguration<"scatter"> {
  const all = [...accepted, ...rejected].sort((a, b) => a.time - b.time);
  // A rejected measurement lies on the axis: its figure is exactly what cannot be believed.
  const dataset = (
    pointStyle: PointStyle,
    colour: string,
    includes: (each: Measurement) => unknown,
  ): ChartDataset<"scatter"> => ({
    data: all.flatMap((each, x) => (includes(each) ? [{ x, y: each.rejected ? 0 : each.tokensPerSecond }] : [])),
    pointStyle,
    backgroundColor: colour,
    borderColor: colour,
    pointRadius: all.length > 120 ? 2 : 3,
    clip: false,
  });
  const describe = ({
    rejected: reason,
    tokensPerSecond,
    outputTokens,
    includesFirstTokenWait,
  }: Measurement): string =>
    reason
      ? `Rejected: ${reason}`
      : `${rate(tokensPerSecond)}, ${exact(outputTokens)} tokens${includesFirstTokenWait ? ", with the wait" : ""}`;
  return {
    type: "scatter",
    data: {
      datasets: [
        dataset("circle", chartColour("green"), (each) => !each.rejected && !each.subagent && !each.toolCall),
        dataset("triangle", chartColour("blue"), (each) => !each.rejected && !each.subagent && each.toolCall),
        dataset("rect", chartColour("purple"), (each) => !each.rejected && each.subagent),
        dataset("crossRot", chartColour("red"), (each) => each.rejected),
      ],
    },
    options: {
      layout: { padding: { right: 4 } },
      interaction: { mode: "nearest", intersect: false },
      scales: {
        x: { ...axis(false, (x) => clock(all[Math.round(x)]?.time ?? 0), 4), min: 0, max: all.length - 1 || 1 },
        y: { ...axis(true, exact), min: 0 },
      },
      plugins: { tooltip: { callbacks: { label: ({ parsed }) => describe(all[parsed.x ?? 0] as Measurement) } } },
    },
  };
}
