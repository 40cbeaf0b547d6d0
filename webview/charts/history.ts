import type { ChartConfiguration } from "chart.js";
import { dollars, short } from "../../src/present/format";
import type { ChartView } from "../../src/present/history-chart";
import { axis, chartColour, FAINT, rule, SERIES } from "./theme";

/** Leaves room for the limit's label. */
const HEADROOM = 1.15;
/** With less than its least height, a chart would count in parts of a token or a cent. */
const SCALES = { tokens: { write: short, leastHeight: 10 }, dollars: { write: dollars, leastHeight: 0.04 } };

export function historyChart({ labels, series, limit, measure }: ChartView): ChartConfiguration<"bar"> {
  const { write, leastHeight } = SCALES[measure];
  return {
    type: "bar",
    data: {
      labels,
      datasets: series.map(({ label, amounts }, index) => ({
        label,
        data: amounts,
        backgroundColor: chartColour(SERIES[index] ?? "foreground", index < SERIES.length - 1 ? 1 : FAINT),
        maxBarThickness: 28,
      })),
    },
    options: {
      interaction: { mode: "index", intersect: false },
      scales: {
        x: { ...axis(false), stacked: true },
        y: {
          ...axis(true, write),
          stacked: true,
          suggestedMax: limit ? limit.amount * HEADROOM : leastHeight,
        },
      },
      plugins: {
        annotation: { annotations: limit ? [rule("y", limit.amount, chartColour("red"), limit.label)] : [] },
        tooltip: {
          filter: ({ parsed }) => Boolean(parsed.y),
          callbacks: { label: ({ dataset, parsed }) => `${dataset.label}: ${write(parsed.y ?? 0)}` },
        },
      },
    },
  };
}
