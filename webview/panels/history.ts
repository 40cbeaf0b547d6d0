import { html, nothing } from "lit";
import { ref } from "lit/directives/ref.js";
import { repeat } from "lit/directives/repeat.js";
import type { HistoryQuestion } from "../../src/core/usage/history-question";
import { clockAmong } from "../../src/present/format";
import type { HistoryRow, HistoryView, Option } from "../../src/present/history";
import type { ChartView } from "../../src/present/history-chart";
import type { Snapshot } from "../../src/present/snapshot";
import { chart } from "../charts/chart";
import { historyChart } from "../charts/history";
import { asking, command, editor, navigate, navigation } from "../editor";
import { facts, heading, link, note, span, type View } from "../parts";
import { savingsBlock } from "./savings";

const answers = asking(() => editor.history(navigation.history));

export const historyAt = (version: number | null): HistoryView | null | undefined =>
  answers(`${version} ${JSON.stringify(navigation.history)}`);

const reportOn = asking(async (id: string) => ({ id, ...(await editor.pastReport(id)) }));

const ask = (history: HistoryQuestion): void => navigate({ history });

/** For a control that goes away with the rows, and would take the focus with it. */
function move(question: HistoryQuestion): void {
  document.getElementById("history-trail")?.focus();
  ask(question);
}

const refresh = (): void => void editor.refreshHistory();
const refreshOnceShown = (element?: Element): void => element && refresh();

export function historyPanel({ scanning, now, historyAt: version }: Snapshot): View {
  const history = historyAt(version);
  const progress = scanning
    ? html`<label class="note">Reading your history<progress max=${scanning.total} value=${scanning.done}></progress></label>`
    : nothing;
  if (!history) return scanning ? progress : note("Reading your history…");
  const content = history.neverUsed ? note(history.neverUsed) : overview(history, now);
  return html`<div class="history" ${ref(refreshOnceShown)}>${progress}${content}</div>`;
}

function overview(history: HistoryView, now: number): View {
  const { question, periods, measures, groupings, secondGroupings, trail, total, empty, session, notes, asOf, words } =
    history;
  return html`
    ${history.scope ? note(history.scope) : nothing}
    <div class="periods" role="group" aria-label=${words.period}>
      ${periods.map((period) => toggle(period, html`<span class="note">${period.label}</span> <strong>${period.figure}</strong>`))}
    </div>
    <div class="controls">${dayInput(history, "since")}${dayInput(history, "until")}</div>
    <div class="controls">
      ${select(words.grouping, groupings)}${select(words.secondGrouping, secondGroupings)}
      <div class="choice" role="group" aria-label=${words.measure}>${measures.map((measure) => toggle(measure))}</div>
      <span class="note age">${words.asOf} ${clockAmong([asOf, now])(asOf)} · ${link(words.refresh, refresh)}</span>
    </div>
    <nav id="history-trail" tabindex="-1" aria-label=${history.title}>${trail.map(crumb)}</nav>
    ${empty ? note(empty) : html`<p class="total"><strong>${total.figure}</strong> <span class="note">${total.text}</span></p>${trend(history.chart)}${table(history)}`}
    <div class="actions footer">${link(words.setBudget, command("setBudget"))}${link(words.export, () => void editor.exportHistory(question))}</div>
    ${session ? report(session, history) : nothing}
    ${history.savingsOf ? savingsBlock(history.savingsOf, now) : nothing}
    <div class="notes">${notes.map((text) => note(text))}</div>
  `;
}

const toggle = ({ label, isChosen, asks }: Option, content: View | string = label): View =>
  html`<button aria-pressed=${isChosen} @click=${() => ask(asks)}>${content}</button>`;

const crumb = ({ label, isChosen, asks }: Option): View =>
  isChosen ? html`<strong aria-current="true">${label}</strong>` : html`${link(label, () => move(asks))} › `;

function select(label: string, options: Option[]): View {
  const choose = ({ target }: Event): void =>
    ask((options[(target as HTMLSelectElement).selectedIndex] as Option).asks);
  const items = repeat(
    options,
    (option) => option.label,
    (option) => html`<option .selected=${option.isChosen}>${option.label}</option>`,
  );
  return html`<select aria-label=${label} @change=${choose}>${items}</select>`;
}

function dayInput({ byDates, days, words }: HistoryView, end: "since" | "until"): View {
  const choose = ({ target }: Event): void => {
    const { value, validity } = target as HTMLInputElement;
    if (validity.valid) ask({ ...byDates, period: { ...days, [end]: value || undefined } });
  };
  // The bounds keep a year that is half typed from counting.
  return html`<input type="date" min="1970-01-01" max="9999-12-31" aria-label=${words[end]} title=${words[end]} .value=${days[end] ?? ""} @change=${choose}>`;
}

const swatch = (series: number | null): View =>
  series === null ? nothing : html`<span class="swatch series-${series}"></span>`;

function trend(view: ChartView | null): View {
  if (!view) return nothing;
  const legend = view.legend.map(({ label, series }) => html`<span>${swatch(series)}${label}</span>`);
  return html`${chart(historyChart(view), view.description)}<p class="legend">${legend}</p>`;
}

const table = ({ headings, rows, more }: HistoryView): View => html`
  <table>
    <thead><tr>${headings.map((text) => html`<th scope="col">${text}</th>`)}</tr></thead>
    <tbody>${repeat(rows, ({ keys }) => JSON.stringify(keys), row)}</tbody>
  </table>
  ${more ? html`<p class="more">${link(more.label, () => ask(more.asks))}</p>` : nothing}
`;

function row({ label, name, detail, isPart, series, figures, percent, counts, opens }: HistoryRow): View {
  const text = html`${swatch(series)}<span>${label}</span>`;
  return html`<tr class=${isPart ? "part" : "group"}>
    <th scope="row" title=${name}>
      ${opens ? html`<button class="link name" @click=${() => move(opens)}>${text}</button>` : text}
      ${detail ? note(detail) : nothing}
      <div class="share" aria-hidden="true" .style=${span(0, percent)}></div>
    </th>
    ${figures.map((figure) => html`<td title=${counts}>${figure}</td>`)}
  </tr>`;
}

function report(id: string, { words }: HistoryView): View {
  const answer = reportOn(id);
  if (answer?.id !== id) return note(words.readingReport);
  const whole = answer.text ? link(words.wholeReport, () => void editor.openPastReport(id)) : nothing;
  return html`${answer.sections.map(({ title, lines }, place) => html`${heading(title, place ? nothing : whole)}${facts(lines)}`)}`;
}
