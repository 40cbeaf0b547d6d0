import { html, nothing } from "lit";
import { capitalise, range } from "../../src/present/format";
import type { SessionView } from "../../src/present/session-view";
import { chart } from "../charts/chart";
import { contextChart } from "../charts/context";
import { editor } from "../editor";
import { heading, note, span, type View } from "../parts";

export function contextPanel({ timeline, fill, lowerBound }: SessionView): View {
  const { compactions, cone, description } = timeline;
  const largestPart = Math.max(...fill.parts.map((part) => part.percent));
  const parts = fill.parts.map(
    ({ label, tokens, percent: share }) => html`<li>
      <div class="row"><span>${label}</span><span class="figure">${range(tokens, lowerBound)}</span></div>
      <div class="track thin" aria-hidden="true"><b .style=${span(0, (100 * share) / largestPart)}></b></div>
    </li>`,
  );
  const largest = fill.largest.map(
    ({ label, tokens, line }) => html`<li class="row">
      <button class="link name" title="Open this in the transcript" @click=${() => void editor.openTranscript(line)}>${capitalise(label)}</button>
      <span class="figure">${range(tokens)}</span>
    </li>`,
  );
  const legend = html`<p class="legend"><span class="key line">Used</span>${cone.length ? html`<span class="key band">Next 5 prompts, 80% range</span>` : nothing}${compactions.length ? html`<span class="key dashed">Compaction</span>` : nothing}</p>`;
  return html`
    ${description ? html`${chart(contextChart(timeline), description)}${legend}` : note("The chart begins once the agent reports how full its context is.")}
    ${heading("What fills the window")}
    <ul class="plain fill">${parts}</ul>
    ${largest.length ? html`${heading("Largest items")}<ol class="plain">${largest}</ol>` : nothing}
  `;
}
