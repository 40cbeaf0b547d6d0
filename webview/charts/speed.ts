import type { ChartConfiguration, ChartDataset, PointStyle } from "chart.js";
import { exact } from "../../src/core/text";
import { clockAmong } from "../../src/present/format";
import type { SpeedPoint } from "../../src/present/speed-view";
import { axis, chartColour } from "./theme";

export function speedChart(points: SpeedPoint[]): ChartConfiguration<"scatter"> {
  const dataset = (kind: SpeedPoint["kind"], pointStyle: PointStyle, colour: string): ChartDataset<"scatter"> => ({
    data: points.flatMap((point, x) => (point.kind === kind ? [{ x, y: point.tokensPerSecond }] : [])),
    pointStyle,
    backgroundColor: colour,
    borderColor: colour,
    pointRadius: points.length > 120 ? 2 : 3,
    clip: false,
  });
  const timeText = clockAmong(points.map(({ time }) => time));
  return {
    type: "scatter",
    data: {
      datasets: [
        dataset("reply", "circle", chartColour("green")),
        dataset("tool-call", "triangle", chartColour("blue")),
        dataset("subagent", "rect", chartColour("purple")),
        dataset("rejected", "crossRot", chartColour("red")),
      ],
    },
    options: {
      layout: { padding: { right: 4 } },
      interaction: { mode: "nearest", intersect: false },
      scales: {
        x: {
          ...axis(false, (x) => timeText(points[Math.round(x)]?.time ?? 0), 4),
          min: 0,
          max: points.length - 1 || 1,
        },
        y: { ...axis(true, exact), min: 0 },
      },
      plugins: { tooltip: { callbacks: { label: ({ parsed }) => points[parsed.x ?? 0]?.description } } },
    },
  };
}
