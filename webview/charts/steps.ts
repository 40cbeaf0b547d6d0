import type { ChartConfiguration } from "chart.js";
import type { Alert } from "../../src/core/steps/alerts";
import { range, short } from "../../src/present/format";
import type { StepView } from "../../src/present/steps";
import { axis, chartColour, FAINT } from "./theme";

const optionsFor = (steps: StepView[], describe: (step: StepView) => string, stacked: boolean): object => ({
  interaction: { mode: "index", intersect: false },
  scales: {
    x: {
      ...axis(false, undefined, 6),
      stacked,
      title: { ...axis(false).ticks, display: true, text: "Step", padding: 0 },
    },
    y: { ...axis(true, short, 4), stacked, beginAtZero: true },
  },
  plugins: {
    tooltip: {
      filter: ({ datasetIndex }: { datasetIndex: number }) => datasetIndex === 0,
      callbacks: {
        title: ([item]: { dataIndex: number }[]) => steps[item?.dataIndex ?? -1]?.name.slice(0, 36) ?? "",
        label: ({ dataIndex }: { dataIndex: number }) => describe(steps[dataIndex] as StepView),
      },
    },
  },
});

/** Each bar is solid up to the low end of its range, and faint up to the high end. */
export function stepsChart(steps: StepView[], largest: StepView, lowerBound: boolean): ChartConfiguration<"bar"> {
  const bars = (
    height: (step: StepView) => number,
    alpha: number,
  ): ChartConfiguration<"bar">["data"]["datasets"][0] => ({
    data: steps.map(height),
    backgroundColor: steps.map((step) => chartColour(step.number === largest.number ? "purple" : "blue", alpha)),
    maxBarThickness: 16,
    categoryPercentage: 0.9,
  });
  return {
    type: "bar",
    data: {
      labels: steps.map(({ number }) => number),
      datasets: [
        bars(({ tokens }) => tokens.low, 1),
        bars(({ tokens }) => (lowerBound ? 0 : tokens.high - tokens.low), FAINT),
      ],
    },
    options: optionsFor(steps, ({ tokens }) => range(tokens, lowerBound), true),
  };
}

export function processedChart(steps: StepView[], alerts: Alert[]): ChartConfiguration<"line"> {
  const marks = steps.map(({ number }) => alerts.findLast(({ step }) => step === number)?.threshold ?? null);
  const edge = { borderWidth: 0, pointRadius: 0, order: 1 };
  return {
    type: "line",
    data: {
      labels: steps.map(({ number }) => number),
      datasets: [
        { ...edge, data: steps.map(({ cumulative }) => cumulative.low) },
        {
          ...edge,
          data: steps.map(({ cumulative }) => cumulative.high),
          fill: 0,
          backgroundColor: chartColour("blue", FAINT),
        },
        { data: marks, showLine: false, pointRadius: 3, pointStyle: "rectRot", backgroundColor: chartColour("red") },
      ],
    },
    options: optionsFor(steps, ({ cumulative }) => `${range(cumulative)} up to here`, false),
  };
}
