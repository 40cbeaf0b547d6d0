import type { ChartConfiguration } from "chart.js";
import type { AnnotationOptions } from "chartjs-plugin-annotation";
import { clockAmong, percent, short } from "../../src/present/format";
import type { Timeline } from "../../src/present/timeline";
import { axis, chartColour, rule } from "./theme";

const SHADES = {
  caution: { hue: "yellow", alpha: 0.06 },
  "new-session": { hue: "yellow", alpha: 0.15 },
  stop: { hue: "red", alpha: 0.15 },
} as const;

export function contextChart({ points, compactions, cone, bands }: Timeline): ChartConfiguration<"line"> {
  const thresholds = bands.map(({ from }) => from);
  const boxes = bands.map(
    ({ level, from, to }): AnnotationOptions => ({
      type: "box",
      yMin: from,
      yMax: to,
      backgroundColor: chartColour(SHADES[level].hue, SHADES[level].alpha),
      borderWidth: 0,
      drawTime: "beforeDatasetsDraw",
    }),
  );
  const edge = {
    borderWidth: 1,
    borderDash: [2, 3],
    borderColor: chartColour("blue"),
    pointRadius: 0,
    pointHitRadius: 0,
  };
  const lastX = points.at(-1)?.x ?? 1;
  return {
    type: "line",
    data: {
      datasets: [
        {
          data: points.map(({ x, percent: y }) => ({ x, y })),
          borderColor: chartColour("blue"),
          backgroundColor: chartColour("blue"),
          borderWidth: 2,
          pointRadius: points.map(({ x }) => (x === lastX ? 3 : 0)),
          clip: false,
        },
        { ...edge, data: cone.map(({ x, low: y }) => ({ x, y })) },
        {
          ...edge,
          data: cone.map(({ x, high: y }) => ({ x, y })),
          fill: "-1",
          backgroundColor: chartColour("blue", 0.22),
        },
      ],
    },
    options: {
      layout: { padding: { right: 4 } },
      interaction: { mode: "nearest", axis: "x", intersect: false },
      scales: {
        x: {
          ...axis(false, (x) => timeAt(points, x), 4),
          type: "linear",
          min: points[0]?.x,
          max: cone.at(-1)?.x ?? Math.max(2, lastX),
        },
        y: {
          ...axis(true, percent),
          min: 0,
          max: 100,
          afterBuildTicks: (scale) =>
            Object.assign(scale, { ticks: [0, ...thresholds, 100].map((value) => ({ value })) }),
        },
      },
      plugins: {
        annotation: { annotations: [...boxes, ...compactions.map((x) => rule("x", x, chartColour("foreground")))] },
        tooltip: {
          filter: ({ datasetIndex }) => datasetIndex === 0,
          callbacks: {
            title: ([item]) => (item ? timeAt(points, item.parsed.x ?? 0) : ""),
            label: ({ dataIndex }) =>
              `${percent(points[dataIndex]?.percent ?? 0)} · ${short(points[dataIndex]?.tokens ?? 0)} tokens`,
          },
        },
      },
    },
  };
}

function timeAt(points: Timeline["points"], x: number): string {
  const time = points.find((point) => point.x >= x)?.time;
  return time ? clockAmong(points.map((point) => point.time))(time) : "";
}
