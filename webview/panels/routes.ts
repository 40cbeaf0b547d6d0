import { html, nothing } from "lit";
import type { Route } from "../../src/core/routing/log";
import type { LiveRate, Measurement } from "../../src/core/speed/speed";
import { plural } from "../../src/core/text";
import { clock, duration, range, rate, usage } from "../../src/present/format";
import type { SessionView, Snapshot } from "../../src/present/snapshot";
import { chart } from "../charts/chart";
import { speedChart } from "../charts/speed";
import { command, navigate, navigation } from "../editor";
import { facts, heading, link, note, span, type View } from "../parts";

/** Dispatches that overlap in time, which share one timeline. */
interface Burst {
  start: number;
  end: number;
  routes: Route[];
}

const RECENT_BURSTS = 8;
const MODES: Record<Route["mode"], string> = {
  EXPLICIT: "named in the call",
  PRESET: "set by its definition",
  INHERIT_ONLY: "inherited",
};

export function routesPanel(session: SessionView, { now }: Snapshot): View {
  const bursts = burstsOf(session.routes).reverse();
  const shown = navigation.allRoutes
    ? bursts
    : bursts.filter(({ routes }, index) => index < RECENT_BURSTS || routes.some(({ findings }) => findings.length));
  return html`
    ${heading("Subagents", html`<span class="actions">${link("Route a task", command("routeTask"))}${bursts.length ? link("Export", command("export")) : nothing}</span>`)}
    ${bursts.length ? shown.map(burst) : note("This session has started no subagent. Each one will be listed with the model that was asked for and the one that answered.")}
    ${shown.length < bursts.length ? link("Show earlier subagents", () => navigate({ allRoutes: true })) : nothing}
    ${heading("Speed")}${speed(session, now)}
  `;
}

function burstsOf(routes: Route[]): Burst[] {
  const bursts: Burst[] = [];
  for (const route of routes) {
    const end = route.startedAt + (route.durationMs ?? 0);
    const current = bursts.at(-1);
    if (current && (route.parent || route.startedAt < current.end)) {
      current.end = Math.max(current.end, end);
      current.routes.push(route);
    } else bursts.push({ start: route.startedAt, end, routes: [route] });
  }
  return bursts;
}

function burst(each: Burst): View {
  const { start, end, routes } = each;
  const parallel = routes.filter(({ parent }) => !parent).length;
  const caption = [
    start && clock(start),
    parallel > 1 && `${parallel} in parallel`,
    end > start && duration(end - start),
  ];
  return html`<p class="note caption">${caption.filter(Boolean).join(" · ")}</p>${tree(each, null)}`;
}

function tree(within: Burst, parent: string | null): View {
  const children = within.routes.filter((route) => route.parent === parent);
  return children.length
    ? html`<ul class="routes">${children.map((route) => html`<li>${dispatch(route, within)}${tree(within, route.id)}</li>`)}</ul>`
    : nothing;
}

function dispatch(route: Route, { start, end, routes }: Burst): View {
  const at = (time: number): number => (100 * (time - start)) / Math.max(1, end - start);
  const model = route.actualModel ?? (route.requestedModel ? `asked for ${route.requestedModel}` : "model unknown");
  const declared = [
    model,
    MODES[route.mode],
    route.tier,
    route.sensitivity,
    route.effort && `${route.effort} effort`,
    route.background && "background",
  ];
  const measured = [
    route.usage ? usage(route.usage, "briefly") : "usage unknown",
    route.resultTokens && `result ${range(route.resultTokens)}`,
    route.speed[0] && rate(route.speed[0].tokensPerSecond),
  ];
  const state = route.status === "finished" || route.verification === "mismatch" ? route.verification : route.status;
  return html`<div class="dispatch ${route.findings.length ? "flagged" : ""}">
    <div class="row"><strong>${route.task}</strong><span class="badge ${state}">${state}</span></div>
    ${routes.length > 1 ? html`<div class="track thin" role="img" aria-label="Ran for ${duration(route.durationMs ?? 0)}, from ${duration(route.startedAt - start)} in"><b .style=${span(at(route.startedAt), at(route.startedAt + (route.durationMs ?? 0)))}></b></div>` : nothing}
    ${note(declared.filter(Boolean).join(" · "))}${note(measured.filter(Boolean).join(" · "))}
    ${state === "unverified" && route.cause ? note(`Unverified, because ${route.cause}.`) : nothing}
    ${route.findings.map(({ text }) => html`<p class="finding">${text}</p>`)}
  </div>`;
}

function speed({ throughput, speedLines, routes }: SessionView, now: number): View {
  const { measurements, rejected, live, combinedLive } = throughput;
  const liveLine = ({ subagent, tokensPerSecond, generatingSince }: LiveRate): { label: string; text: string } => ({
    label: `${subagent ? (routes.find(({ subagentId }) => subagentId === subagent)?.task ?? "Subagent") : "Main model"}, now`,
    text:
      [
        tokensPerSecond && `≈${rate(tokensPerSecond)}`,
        generatingSince && `generating for ${duration(Math.max(0, now - generatingSince))}`,
      ]
        .filter(Boolean)
        .join(" · ") || "running a tool",
  });
  const combined = live.length > 1 && combinedLive ? [{ label: "Combined, now", text: `≈${rate(combinedLive)}` }] : [];
  const drawn = html`${chart(speedChart(measurements, rejected), `Speed of ${plural(measurements.length, "response")}, with the means listed below.`)}
    <p class="legend"><span>● Reply</span><span>▲ Tool call</span><span>■ Subagent</span><span>✕ Rejected</span></p>`;
  return html`
    ${measurements.length + rejected.length ? drawn : note("No response has been timed. That needs an output count and timestamps, which not every agent logs.")}
    ${facts([...live.map(liveLine), ...combined, ...speedLines, ...(rejected.length ? [{ label: "Rejected", text: reasonsOf(rejected) }] : [])])}
  `;
}

function reasonsOf(measurements: Measurement[]): string {
  const counts = new Map<string | undefined, number>();
  for (const { rejected } of measurements) counts.set(rejected, (counts.get(rejected) ?? 0) + 1);
  return [...counts].map(([reason, count]) => `${reason}: ${count}`).join(" · ");
}
