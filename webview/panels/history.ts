import { html, nothing } from "lit";
import { ago, dotted } from "../../src/present/format";
import type { PastSessionView, SpendRow } from "../../src/present/history";
import type { Snapshot } from "../../src/present/snapshot";
import { chart } from "../charts/chart";
import { historyChart } from "../charts/history";
import { asking, command, editor, navigate, navigation } from "../editor";
import { choice, heading, link, note, type View } from "../parts";
import { savingsBlock } from "./savings";

export const historyAt = asking(() => editor.history());

export function historyPanel(snapshot: Snapshot): View {
  const { scanning, now } = snapshot;
  const history = historyAt(snapshot.historyAt);
  const progress = scanning
    ? html`<label class="note">Reading your history<progress max=${scanning.total} value=${scanning.done}></progress></label>`
    : nothing;
  if (!history) return scanning ? progress : note("Reading your history…");
  if (!history.sessions.length)
    return note("No usage has been recorded on this machine yet. It appears here as soon as an agent reports some.");
  const { period, split } = navigation;
  const { caption, keys, limit, description, total, notes, series: bySplit } = history.periods[period];
  const series = bySplit[split];

  return html`
    ${progress}
    <div class="row wrap">
      ${choice("Period", { day: "Days", week: "Weeks" }, period, (option) => navigate({ period: option }))}
      ${choice("Split by", { project: "Project", agent: "Agent", model: "Model" }, split, (option) => navigate({ split: option }))}
    </div>
    ${chart(historyChart(keys, series, limit), description)}
    <table>
      <thead><tr><th scope="col">${caption}</th><th scope="col">Tokens</th><th scope="col">Cache reads</th><th scope="col">API list price</th></tr></thead>
      <tbody>${series.map(row)}</tbody>
      ${series.length === 1 ? nothing : html`<tfoot>${row(total)}</tfoot>`}
    </table>
    ${note("Tokens are input, cache writes and output, as reported. Where an agent logs its own cost, that is used. A subscription is shown at the list price, which is not what it is billed.")}
    ${notes.map((text) => note(text))}
    ${savingsBlock({ since: keys[0] }, now)}
    ${heading("Sessions", html`<span class="actions">${link("Set a budget", command("setBudget"))}${link("Export", command("export"))}</span>`)}
    <ul class="plain sessions">${history.sessions.map((session) => pastSession(session, now))}</ul>
  `;
}

function row({ name, label, budgetTokens, cacheReads, price }: SpendRow, colour?: number): View {
  return html`<tr>
    <th scope="row" title=${name}>${colour === undefined ? nothing : html`<span class="swatch series-${colour}"></span>`}${label}</th>
    <td>${budgetTokens}</td><td>${cacheReads}</td><td>${price}</td>
  </tr>`;
}

function pastSession({ title, opens, budgetTokens, origin, lastUsedAt }: PastSessionView, now: number): View {
  const name = opens
    ? html`<button class="link name" @click=${() => void editor.openPast(opens)}>${title}</button>`
    : html`<span class="note">${title}</span>`;
  return html`<li>
    <div class="row">${name}<span class="figure">${budgetTokens}</span></div>
    ${note(dotted([origin, ago(lastUsedAt, now)]))}
  </li>`;
}
