import { color } from "chart.js/helpers";
import type { AnnotationOptions } from "chartjs-plugin-annotation";

export const themeValue = (name: string): string =>
  getComputedStyle(document.documentElement).getPropertyValue(`--vscode-${name}`).trim();

/** In the order of the `series-` classes in panels.css. */
export const SERIES = ["blue", "green", "purple", "yellow", "red", "foreground"] as const;

/** For what is only estimated. The same as `--faint` in base.css. */
export const FAINT = 0.35;

export const chartColour = (name: (typeof SERIES)[number], alpha = 1): string =>
  color(themeValue(`charts-${name}`))
    .alpha(alpha)
    .rgbString() ?? "";

interface Axis {
  border: { display: boolean };
  grid: { display: boolean; color: string; drawTicks: boolean };
  ticks: {
    color: string;
    padding: number;
    maxTicksLimit: number;
    maxRotation: number;
    callback?(value: string | number): string;
  };
}

export const axis = (lines: boolean, write?: (value: number) => string, maxTicksLimit = 5): Axis => ({
  border: { display: false },
  grid: { display: lines, color: chartColour("foreground", 0.1), drawTicks: false },
  ticks: {
    color: themeValue("foreground"),
    padding: 5,
    maxTicksLimit,
    maxRotation: 0,
    ...(write && { callback: (value) => write(Number(value)) }),
  },
});

export const rule = (
  scaleID: string,
  value: number,
  borderColor: string,
  label?: string,
): AnnotationOptions<"line"> => ({
  type: "line",
  scaleID,
  value,
  borderColor,
  borderWidth: 1,
  borderDash: [3, 3],
  label: {
    display: Boolean(label),
    content: label ?? "",
    position: "start",
    color: themeValue("foreground"),
    backgroundColor: "transparent",
    font: { size: 10, weight: "normal" },
    padding: 1,
    yAdjust: -7,
  },
});
