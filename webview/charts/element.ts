// The element that draws charts. It is a bundle of its own, loaded once the page has been drawn.
import {
  BarController,
  BarElement,
  CategoryScale,
  Chart,
  type ChartConfiguration,
  Filler,
  LinearScale,
  LineController,
  LineElement,
  PointElement,
  ScatterController,
  Tooltip,
} from "chart.js";
import annotations from "chartjs-plugin-annotation";
import { themeValue } from "./theme";

Chart.register(
  BarController,
  BarElement,
  CategoryScale,
  Filler,
  LinearScale,
  LineController,
  LineElement,
  PointElement,
  ScatterController,
  Tooltip,
  annotations,
);
Object.assign(Chart.defaults, { animation: false, maintainAspectRatio: false });
Chart.defaults.font.size = 10;
Chart.defaults.plugins.tooltip.displayColors = false;

class ChartElement extends HTMLElement {
  #chart?: Chart;
  #drawn = "";

  /** The chart is updated in place, and only when it would look different, so an open tooltip stays. */
  set configuration(next: ChartConfiguration) {
    const signature = JSON.stringify(next);
    if (signature === this.#drawn) return;
    this.#drawn = signature;
    // Lit sets properties before the element is in the page, when it has no size yet.
    queueMicrotask(() => this.isConnected && this.#draw(next));
  }

  /** What was set before this class was defined hides the setter. */
  connectedCallback(): void {
    const early = Object.getOwnPropertyDescriptor(this, "configuration");
    if (early && Reflect.deleteProperty(this, "configuration")) this.configuration = early.value;
  }

  disconnectedCallback(): void {
    this.#chart?.destroy();
    this.#chart = undefined;
  }

  #draw(configuration: ChartConfiguration): void {
    Chart.defaults.font.family = themeValue("font-family");
    if (!this.#chart) this.#chart = new Chart(this.appendChild(document.createElement("canvas")), configuration);
    else Object.assign(this.#chart, { data: configuration.data, options: configuration.options }).update();
  }
}

customElements.define("leeway-chart", ChartElement);
