import { html } from "lit";
import type { View } from "../parts";

const { src, nonce } = document.currentScript as HTMLScriptElement;

/** chart.js is most of the page's code, and the answer does not wait for it. */
export function loadCharts(): void {
  document.head.append(Object.assign(document.createElement("script"), { src: new URL("charts.js", src).href, nonce }));
}

export const chart = (configuration: object, description: string): View =>
  html`<leeway-chart role="img" aria-label=${description} .configuration=${configuration}></leeway-chart>`;
