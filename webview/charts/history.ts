import type { ChartConfiguration } from "chart.js";
import { short } from "../../src/present/format";
import { axis, chartColour, rule, SERIES } from "./theme";

/** An empty chart would otherwise count in parts of a token. */
const EMPTY_HEIGHT = 1000;

export function historyChart(
  keys: string[],
  series: { label: string; tokens: number[] }[],
  limit: number,
): ChartConfiguration<"bar"> {
  return {
    type: "bar",
    data: {
      labels: keys.map((key) => key.slice("YYYY-".length)),
      datasets: series.map(({ label, tokens }, index) => ({
        label,
        data: tokens,
        backgroundColor: chartColour(SERIES[index] ?? "foreground"),
        maxBarThickness: 28,
      })),
    },
    options: {
      interaction: { mode: "index", intersect: false },
      scales: {
        x: { ...axis(false), stacked: true },
        y: { ...axis(true, short), stacked: true, suggestedMax: Math.max(EMPTY_HEIGHT, limit * 1.15) },
      },
      plugins: {
        annotation: { annotations: limit ? [rule("y", limit, chartColour("red"), "Your limit")] : [] },
        tooltip: {
          filter: ({ parsed }) => Boolean(parsed.y),
          callbacks: { label: ({ dataset, parsed }) => `${dataset.label}: ${short(parsed.y ?? 0)}` },
        },
      },
    },
  };
}
