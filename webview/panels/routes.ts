import { html, nothing } from "lit";
import type { BurstView, DispatchView } from "../../src/present/bursts";
import type { SessionView } from "../../src/present/session-view";
import type { SpeedView } from "../../src/present/speed-view";
import { chart } from "../charts/chart";
import { speedChart } from "../charts/speed";
import { command, navigate, navigation } from "../editor";
import { facts, heading, link, note, span, type View } from "../parts";

const RECENT_BURSTS = 8;
const KEYS = [
  ["reply", "●", "Reply"],
  ["tool-call", "▲", "Tool call"],
  ["subagent", "■", "Subagent"],
  ["rejected", "✕", "Not counted"],
];

export function routesPanel({ bursts, unverified, speed }: SessionView): View {
  const shown = navigation.allRoutes
    ? bursts
    : bursts.filter(({ hasFindings }, index) => index < RECENT_BURSTS || hasFindings);
  return html`<div class="columns"><div>
    ${heading("Subagents", html`<span class="actions">${link("Route a task", command("routeTask"))}${bursts.length ? link("Export", command("export")) : nothing}</span>`)}
    ${unverified.map(note)}
    ${bursts.length ? shown.map(burst) : note("This session has started no subagent. Each one will be listed with the model that was asked for and the one that answered.")}
    ${shown.length < bursts.length ? link("Show earlier subagents", () => navigate({ allRoutes: true })) : nothing}
  </div><div>${heading("Speed, in tokens a second")}${speedPart(speed)}</div></div>`;
}

const burst = ({ caption, dispatches }: BurstView): View =>
  html`<p class="note caption">${caption}</p>${tree(dispatches, null)}`;

function tree(dispatches: DispatchView[], parent: string | null): View {
  const children = dispatches.filter((each) => each.parent === parent);
  return children.length
    ? html`<ul class="routes">${children.map((child) => html`<li>${dispatch(child)}${tree(dispatches, child.id)}</li>`)}</ul>`
    : nothing;
}

function dispatch({ task, state, bar, notes, findings }: DispatchView): View {
  return html`<div class="dispatch ${findings.length ? "flagged" : ""}">
    <div class="row"><strong>${task}</strong>${state ? html`<span class="badge ${state}">${state}</span>` : nothing}</div>
    ${bar ? html`<div class="track thin" role="img" aria-label=${bar.description}><b .style=${span(bar.from, bar.to)}></b></div>` : nothing}
    ${notes.map(note)}
    ${findings.map((text) => html`<p class="finding">${text}</p>`)}
  </div>`;
}

function speedPart({ points, description, lines }: SpeedView): View {
  const drawn = html`${chart(speedChart(points), description)}
    <p class="legend">${KEYS.map(([kind, sign, name]) => (points.some((point) => point.kind === kind) ? html`<span><span class="sign ${kind}" aria-hidden="true" data-sign=${sign}></span>${name}</span>` : nothing))}</p>`;
  return html`
    ${points.length ? drawn : note("Too few responses have been timed for a chart. That needs an output count and timestamps, which not every agent logs.")}
    ${facts(lines)}
  `;
}
