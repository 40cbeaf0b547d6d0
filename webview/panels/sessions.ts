import { html, nothing } from "lit";
import { repeat } from "lit/directives/repeat.js";
import type { SessionTable } from "../../src/present/sessions";
import { editor } from "../editor";
import { link, note, type View } from "../parts";

export function sessionsPanel({ answer, note: leftOut, headings, groups }: SessionTable): View {
  const bodies = groups.map(
    ({ title, rows }) => html`<tbody>
      <tr><th scope="rowgroup" colspan=${headings.length} class="note">${title}</th></tr>
      ${repeat(rows, ({ key }) => key, row)}
    </tbody>`,
  );
  const head = html`<thead><tr>${headings.map((heading) => html`<th scope="col">${heading}</th>`)}</tr></thead>`;
  return html`<section id="sessions">
    <p>${answer}</p>
    ${groups.length ? html`<table>${head}${bodies}</table>` : nothing}
    ${leftOut ? note(leftOut) : nothing}
  </section>`;
}

const row = ({ key, title, isShown, reason, cells }: SessionTable["groups"][0]["rows"][0]): View =>
  html`<tr aria-current=${isShown} title=${reason}>
    <th scope="row">${link(title, () => void editor.showSession(key))}</th>${cells.map((cell) => html`<td>${cell}</td>`)}
  </tr>`;
