import { html, nothing } from "lit";
import type { Verdict } from "../../src/core/verdict/verdict";
import type { PickerView } from "../../src/present/picker";
import type { Snapshot } from "../../src/present/snapshot";
import type { MoveAction } from "../../src/present/verdict";
import { command, editor, navigate, navigation } from "../editor";
import { facts, icon, link, unbroken, type View } from "../parts";
import { button } from "../toolkit";

const ICONS: Record<Verdict, Parameters<typeof icon>[0]> = {
  stop: "stop",
  defer: "wait",
  "new-session": "leave",
  warn: "caution",
  caution: "caution",
  go: "go",
  unknown: "unknown",
};

export function picker({ title, detail }: PickerView): View {
  return html`<button class="picker" title="Select a session" @click=${command("selectSession")}>
    <span><strong>${title}</strong><span class="note">${detail}</span></span>${icon("down")}
  </button>`;
}

const moveButton = (action: MoveAction): View =>
  action.kind === "copy"
    ? button(action.label, () => void editor.copy(action.command))
    : button("Hand off", command("handOff"));

export function answer({ status, advice, why, windowCorrection }: Snapshot): View {
  const explanation = why.map(({ title, lines }) => html`<h3>${title}</h3>${facts(lines)}`);
  return html`<section class="verdict ${status.verdict}" aria-label="Verdict">
    <h2 aria-live="polite">${icon(ICONS[status.verdict])}${status.headline}</h2>
    ${status.lead.map((reason) => html`<p>${unbroken(reason)}</p>`)}
    ${advice ? html`<p class="advice">${advice}</p>` : nothing}
    <div class="actions">
      ${status.action ? moveButton(status.action) : nothing}
      ${windowCorrection ? link(windowCorrection, command("useLargerWindow")) : nothing}
      <button class="link" aria-expanded=${navigation.why} aria-controls="why" @click=${() => navigate({ why: !navigation.why })}>Why?</button>
    </div>
    <div id="why" ?hidden=${!navigation.why}>${navigation.why ? explanation : nothing}</div>
  </section>`;
}
