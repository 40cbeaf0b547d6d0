// Small pieces that several panels use.
import { html, nothing, type TemplateResult } from "lit";
import type { Section } from "../src/present/sections";

export type View = TemplateResult | typeof nothing;

export const link = (label: string, onClick: () => void, title?: string): View =>
  html`<button class="link" title=${title ?? nothing} @click=${onClick}>${label}</button>`;

export const facts = (lines: Section["lines"]): View =>
  lines.some(({ label }) => label)
    ? html`<dl class="facts">${lines.map(({ label, text }) => html`<dt>${label}</dt><dd>${unbroken(text)}</dd>`)}</dl>`
    : html`${lines.map(({ text }) => html`<p>${text}</p>`)}`;

/** A line may break anywhere but inside a range. */
export const unbroken = (text: string): View =>
  html`${text.split(/(\S*\d–\d\S*)/).map((part, index) => (index % 2 ? html`<span class="whole">${part}</span>` : part))}`;

export const note = (text: string | View): View => html`<p class="note">${text}</p>`;

export const heading = (text: string, actions: View = nothing): View =>
  html`<div class="heading"><h3>${text}</h3>${actions}</div>`;

/** Set through the CSS object model, since the content security policy forbids style attributes. */
export const span = (from: number, to: number): string =>
  `--from: ${Math.min(100, from)}%; --to: ${Math.min(100, to)}%`;

export function choice<T extends string>(
  label: string,
  options: Record<T, string>,
  current: T,
  choose: (option: T) => void,
): View {
  const buttons = (Object.keys(options) as T[]).map(
    (option) =>
      html`<button aria-pressed=${option === current} @click=${() => choose(option)}>${options[option]}</button>`,
  );
  return html`<div class="choice" role="group" aria-label=${label}>${buttons}</div>`;
}

const ICONS = {
  go: "M3 8.5l3.2 3.2L13 4.8",
  caution: "M8 3v6.5M8 12.4v.2",
  leave: "M2.5 8h10M8.5 3.8L12.8 8l-4.3 4.2",
  stop: "M4 4l8 8M12 4l-8 8",
  wait: "M5.5 3.5v9M10.5 3.5v9",
  unknown: "M4 8h8",
  down: "M4 6l4 4 4-4",
};

export const icon = (name: keyof typeof ICONS): View =>
  html`<svg class="icon" viewBox="0 0 16 16" aria-hidden="true"><path d=${ICONS[name]}></path></svg>`;
