import type { ChartConfiguration } from "chart.js";
import type { Alert } from "../../src/core/steps/alerts";
import { range, short } from "../../src/present/format";
import type { StepView } from "../../src/present/steps";
import { axis, chartColour, rule } from "./theme";

/** More lines than this would hide the bars. The list and the log have every alert. */
const MOST_ALERT_LINES = 4;

export function stepsChart(steps: StepView[], alerts: Alert[]): ChartConfiguration<"bar" | "line"> {
  const band = { type: "line", yAxisID: "total", borderWidth: 0, pointRadius: 0, order: 2 } as const;
  const marks = steps.map(({ number }) => alerts.findLast(({ step }) => step === number)?.threshold ?? null);
  return {
    type: "bar",
    data: {
      labels: steps.map(({ number }) => number),
      datasets: [
        {
          data: steps.map(({ tokens }): [number, number] => [tokens.low, tokens.high]),
          backgroundColor: steps.map(({ open }) => chartColour("blue", open ? 0.3 : 1)),
          borderColor: chartColour("blue"),
          borderWidth: 1,
          borderSkipped: false,
          borderRadius: 2,
          maxBarThickness: 14,
          minBarLength: 2,
          order: 1,
        },
        { ...band, data: steps.map(({ cumulative }) => cumulative.low) },
        {
          ...band,
          data: steps.map(({ cumulative }) => cumulative.high),
          fill: 1,
          backgroundColor: chartColour("foreground", 0.14),
        },
        {
          ...band,
          data: marks,
          showLine: false,
          pointRadius: 3,
          pointStyle: "rectRot",
          backgroundColor: chartColour("red"),
          order: 0,
        },
      ],
    },
    options: {
      interaction: { mode: "index", intersect: false },
      scales: {
        x: axis(false, undefined, 8),
        y: { ...axis(true, short), beginAtZero: true },
        total: { ...axis(false, short), position: "right", beginAtZero: true },
      },
      plugins: {
        annotation: {
          annotations: alerts
            .slice(-MOST_ALERT_LINES)
            .map(({ threshold }) => rule("total", threshold, chartColour("red", 0.55))),
        },
        tooltip: {
          filter: ({ datasetIndex }) => datasetIndex === 0,
          callbacks: {
            title: ([item]) => steps[item?.dataIndex ?? -1]?.name.slice(0, 36) ?? "",
            label: ({ dataIndex }) => {
              const { tokens, cumulative } = steps[dataIndex] as StepView;
              return `${range(tokens)} · ${range(cumulative)} so far`;
            },
          },
        },
      },
    },
  };
}
