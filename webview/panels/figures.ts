import { html, nothing } from "lit";
import type { Figure, Figures } from "../../src/present/figures";
import { command } from "../editor";
import { link, span, unbroken, type View } from "../parts";

/** A longer value would not fit half of the sidebar. */
const LONGEST_LARGE_VALUE = 8;

export const figures = ({ leading, otherLimits }: Figures): View =>
  html`<div class="figures">${leading.map(tile)}${otherLimits.map(otherLimit)}</div>`;

function tile(figure: Figure): View {
  const { label, value, details, meaning, lacksLimit } = figure;
  return html`<div class="tile" title=${meaning}>
    <span class="label">${label}</span>
    <strong class=${value.length > LONGEST_LARGE_VALUE ? "value long" : "value"}>${value}</strong>
    ${meter(figure)}
    ${details.map((detail) => html`<span class="note">${unbroken(detail)}</span>`)}
    ${lacksLimit ? html`<span class="note">${link("Set a budget", command("setBudget"))}</span>` : nothing}
  </div>`;
}

const otherLimit = (figure: Figure): View =>
  html`<div class="other-limit" title=${figure.details.join(" · ")}>
    <span class="label">${figure.label}</span>${meter(figure)}<strong>${figure.value}</strong>
    ${figure.caveat ? html`<span class="note">${figure.caveat}</span>` : nothing}
  </div>`;

function meter({ label, value, details, meter: bar }: Figure): View {
  if (!bar) return nothing;
  const { percent, level, mark } = bar;
  return html`<div class="track ${level}" role="meter" aria-label=${label} aria-valuemin="0" aria-valuemax="100" aria-valuenow=${Math.min(100, Math.round(percent))} aria-valuetext=${[value, ...details].join(", ")}>
    <b .style=${span(0, percent)}></b>${mark ? html`<i title=${mark.title} .style=${span(mark.percent, 0)}></i>` : nothing}
  </div>`;
}
