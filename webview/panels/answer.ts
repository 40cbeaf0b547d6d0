import { html, nothing } from "lit";
import type { Verdict } from "../../src/core/verdict/verdict";
import type { Meter } from "../../src/present/meters";
import type { PickerView } from "../../src/present/picker";
import type { Snapshot } from "../../src/present/snapshot";
import type { MoveAction } from "../../src/present/verdict";
import { command, editor, navigate, navigation } from "../editor";
import { facts, icon, link, span, type View } from "../parts";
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

export function answer({ status, why, windowCorrection }: Snapshot): View {
  const explanation = why.map(({ title, lines }) => html`<h3>${title}</h3>${facts(lines)}`);
  return html`<section class="verdict ${status.verdict}" aria-label="Verdict">
    <h2 aria-live="polite">${icon(ICONS[status.verdict])}${status.headline}</h2>
    ${status.lead.map((reason) => html`<p>${reason}</p>`)}
    <p class="advice">${status.advice}</p>
    <div class="actions">
      ${status.action ? moveButton(status.action) : nothing}
      ${windowCorrection ? link(windowCorrection, command("useLargerWindow")) : nothing}
      <button class="link" aria-expanded=${navigation.why} aria-controls="why" @click=${() => navigate({ why: !navigation.why })}>Why?</button>
    </div>
    <div id="why" ?hidden=${!navigation.why}>${navigation.why ? explanation : nothing}</div>
  </section>`;
}

function meter({ label, percent: used, value, detail, level, marks }: Meter): View {
  const ticks = marks.map(
    (mark) => html`<i class=${mark.kind} title=${mark.title} .style=${span(mark.percent, 0)}></i>`,
  );
  return html`<div class="meter ${level}">
    <div class="row"><span>${label}</span><strong>${value}</strong></div>
    <div class="track" role="meter" aria-label=${label} aria-valuemin="0" aria-valuemax="100" aria-valuenow=${Math.min(100, Math.round(used))} aria-valuetext="${value}, ${detail}">
      <b .style=${span(0, used)}></b>${ticks}
    </div>
    <p class="note">${detail}</p>
  </div>`;
}

export function meters({ status, used }: Snapshot): View {
  const unlimited = used
    ? html`<div class="meter"><div class="row"><span>Tokens used</span>${link("Set a budget", command("setBudget"))}</div><p class="note">${used}</p></div>`
    : nothing;
  const cost = status.cost
    ? html`<div class="meter"><div class="row"><span>Next request</span><strong>${status.cost.value}</strong></div><p class="note">${status.cost.detail}</p></div>`
    : nothing;
  return html`${status.meters.map(meter)}${cost}${unlimited}`;
}
