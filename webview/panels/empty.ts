import { html } from "lit";
import { fileName, listed } from "../../src/core/text";
import type { Snapshot } from "../../src/present/snapshot";
import { command } from "../editor";
import { facts, link, note, type View } from "../parts";
import { button } from "../toolkit";

export function emptyState({ looked: { machine, workspace, places } }: Snapshot): View {
  const installed = places.filter(({ exists }) => exists).map(({ agent }) => agent);
  const next = workspace.length
    ? `Prompt a coding agent in ${listed(workspace.map(fileName))}, and its session appears here by itself.`
    : "Open the folder that your agent works in, and its session appears here by itself.";
  return html`<section class="empty">
    <h2>No session yet</h2>
    <p>${next}</p>
    <div class="actions">${button("Play the demo", command("playDemo"))}${link("Check without a transcript", command("checkSession"))}</div>
    ${note(installed.length ? `Files of ${listed([...new Set(installed)])} are on ${machine}, but no session of this workspace.` : `No agent’s files are on ${machine}.`)}
    <details>
      <summary>Where Leeway looked</summary>
      ${facts(places.map(({ agent, path, exists }) => ({ label: agent, text: `${path}${exists ? "" : " (not there)"}` })))}
      ${note("If your agent runs on another machine or in WSL, add its home folder to the Extra Folders setting.")}
    </details>
  </section>`;
}
