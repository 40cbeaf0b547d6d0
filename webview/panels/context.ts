import { html, nothing } from "lit";
import type { FillView } from "../../src/present/fill";
import type { SessionView } from "../../src/present/session-view";
import type { Timeline } from "../../src/present/timeline";
import { chart } from "../charts/chart";
import { contextChart } from "../charts/context";
import { editor } from "../editor";
import { heading, note, span, type View } from "../parts";

export function contextPanel({ timeline, fill }: SessionView): View {
  const largest = fill.largest.map(
    ({ label, amount, line }) => html`<li class="row">
      <button class="link name" title="${label}: open it in the transcript" @click=${() => void editor.openTranscript(line)}>${label}</button>
      <span class="figure">${amount}</span>
    </li>`,
  );
  return html`
    ${heading(fill.title)}${composition(fill)}
    ${heading("How it grew")}${growth(timeline)}
    ${largest.length ? html`${heading("Largest items in it")}<ol class="plain">${largest}</ol>` : nothing}
  `;
}

function composition({ parts }: FillView): View {
  const rows = parts.map(
    ({ kind, label, amount, share }) => html`<li>
      <span class="swatch ${kind}"></span><span class="name">${label}</span><span class="note">${amount}</span><span class="figure">${share}</span>
    </li>`,
  );
  return html`<div class="fill">
    <div class="stack" aria-hidden="true">${parts.map(({ kind, label, percent }) => html`<b class=${kind} title=${label} .style=${span(0, percent)}></b>`)}</div>
    <ul>${rows}</ul>
  </div>`;
}

function growth(timeline: Timeline): View {
  const { compactsAt, cone, description } = timeline;
  if (!description) return note("The chart begins once the agent reports how full its context is.");
  return html`${chart(contextChart(timeline), description)}
    <p class="legend"><span class="key line">Used</span>${cone.length ? html`<span class="key faint">Next 5 prompts</span>` : nothing}${compactsAt ? html`<span class="key dashed">Compacts</span>` : nothing}</p>`;
}
