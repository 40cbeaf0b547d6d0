import type { ChartConfiguration } from "chart.js";
import { clockAmong, percent, short } from "../../src/present/format";
import type { Timeline } from "../../src/present/timeline";
import { axis, chartColour, FAINT, rule } from "./theme";

export function contextChart({ points, cone, compactsAt }: Timeline): ChartConfiguration<"line"> {
  const edge = { borderWidth: 0, pointRadius: 0, pointHitRadius: 0 };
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
          backgroundColor: chartColour("blue", FAINT),
        },
      ],
    },
    options: {
      layout: { padding: { right: 4 } },
      interaction: { mode: "nearest", axis: "x", intersect: false },
      scales: {
        x: {
          ...axis(false, (x) => timeAt(points, x), 3),
          type: "linear",
          afterBuildTicks: (scale) => Object.assign(scale, { ticks: [{ value: points[0]?.x ?? 1 }, { value: lastX }] }),
          min: points[0]?.x,
          max: cone.at(-1)?.x ?? Math.max(2, lastX),
        },
        y: { ...axis(true, percent, 3), min: 0, max: 100 },
      },
      plugins: {
        annotation: { annotations: compactsAt ? [rule("y", compactsAt, chartColour("foreground", 0.6))] : [] },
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
