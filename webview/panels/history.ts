import { html, nothing } from "lit";
import { fileName } from "../../src/core/text";
import type { PastSession, Series } from "../../src/core/usage/overview";
import { ago, listPrice, short } from "../../src/present/format";
import type { Snapshot } from "../../src/present/snapshot";
import { chart } from "../charts/chart";
import { historyChart } from "../charts/history";
import { asking, command, editor, navigate, navigation } from "../editor";
import { choice, heading, link, note, type View } from "../parts";

export const historyAt = asking(() => editor.history());

export function historyPanel(snapshot: Snapshot): View {
  const { historyLimits, scanning, now } = snapshot;
  const history = historyAt(snapshot.historyAt);
  const progress = scanning
    ? html`<label class="note">Reading your history<progress max=${scanning.total} value=${scanning.done}></progress></label>`
    : nothing;
  if (!history) return scanning ? progress : note("Reading your history…");
  if (!history.sessions.length)
    return note("No usage has been recorded on this machine yet. It appears here as soon as an agent reports some.");
  const { period, split } = navigation;
  const { keys, totals, total, series: bySplit } = history.periods[period];
  const series = bySplit[split].map((each) => ({
    ...each,
    label: split === "project" ? fileName(each.name) : each.name,
  }));
  const limit = historyLimits[period];
  const row = (
    { name, label, budgetTokens, usage, ...spend }: Omit<Series, "tokens"> & { label: string },
    colour?: number,
  ): View =>
    html`<tr>
      <th scope="row" title=${name}>${colour === undefined ? nothing : html`<span class="swatch series-${colour}"></span>`}${label}</th>
      <td>${usage.lowerBound ? "≥" : ""}${short(budgetTokens)}</td><td>${short(usage.cacheRead)}</td><td>${listPrice({ ...spend, usage })}</td>
    </tr>`;

  return html`
    ${progress}
    <div class="row wrap">
      ${choice("Period", { day: "Days", week: "Weeks" }, period, (option) => navigate({ period: option }))}
      ${choice("Split by", { project: "Project", agent: "Agent", model: "Model" }, split, (option) => navigate({ split: option }))}
    </div>
    ${chart(historyChart(keys, series, limit), `Tokens by ${period}${limit ? `, against a limit of ${short(limit)}` : ""}: ${keys.map((key, index) => `${key} ${short(totals[index] ?? 0)}`).join(", ")}.`)}
    <table>
      <thead><tr><th scope="col">Last ${keys.length} ${period}s</th><th scope="col">Tokens</th><th scope="col">Cache reads</th><th scope="col">API list price</th></tr></thead>
      <tbody>${series.map(row)}</tbody>
      ${series.length === 1 ? nothing : html`<tfoot>${row({ ...total, name: "", label: "Total" })}</tfoot>`}
    </table>
    ${note("Tokens are input, cache writes and output, as reported. A subscription is not billed at the list price.")}
    ${heading("Sessions", html`<span class="actions">${link("Set a budget", command("setBudget"))}${link("Export", command("export"))}</span>`)}
    <ul class="plain sessions">${history.sessions.map((session) => pastSession(session, now))}</ul>
  `;
}

function pastSession(
  { agent, agentLabel, id, project, title, budgetTokens, lastUsedAt }: PastSession,
  now: number,
): View {
  const open = (): void => void editor.openPast({ agent, id, project });
  return html`<li>
    <div class="row">${title ? html`<button class="link name" @click=${open}>${title}</button>` : html`<span class="note">Transcript deleted</span>`}<span class="figure">${short(budgetTokens)}</span></div>
    ${note([fileName(project), agentLabel, ago(lastUsedAt, now)].filter(Boolean).join(" · "))}
  </li>`;
}
