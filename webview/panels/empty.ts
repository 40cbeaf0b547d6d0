import { html } from "lit";
import type { NoSessionView } from "../../src/present/no-session";
import { command } from "../editor";
import { facts, link, note, type View } from "../parts";
import { button } from "../toolkit";

export function emptyState({ next, found, places }: NoSessionView): View {
  return html`<section class="empty">
    <h2>No session yet</h2>
    <p>${next}</p>
    <div class="actions">${button("Play the demo", command("playDemo"))}${link("Check without a transcript", command("checkSession"))}</div>
    ${note(found)}
    <details>
      <summary>Where Leeway looked</summary>
      ${facts(places)}
      ${note("If your agent runs on another machine or in WSL, add its home folder to the Extra Folders setting.")}
    </details>
  </section>`;
}
