import { html, nothing } from "lit";
import type { Tab } from "../src/api/editor/view-protocol";
import { fileName, plural } from "../src/core/text";
import type { Snapshot } from "../src/present/snapshot";
import { command, navigate, navigation } from "./editor";
import { answer, meters, picker } from "./panels/answer";
import { contextPanel } from "./panels/context";
import { emptyState } from "./panels/empty";
import { historyAt, historyPanel } from "./panels/history";
import { routesPanel } from "./panels/routes";
import { sessionsPanel } from "./panels/sessions";
import { stepsPanel } from "./panels/steps";
import { waves } from "./panels/waves";
import { link, note, type View } from "./parts";

const TITLES: Record<Tab, string> = { steps: "Steps", context: "Context", routes: "Routes", history: "History" };
const TABS = Object.keys(TITLES) as Tab[];
const MOST_PROBLEMS = 3;

export function page(snapshot: Snapshot, isWide: boolean): View {
  const { status, noSession, plan } = snapshot;
  return html`
    ${status.demo ? html`<p class="banner">A demo, with made-up data. ${link("Leave it", command("stopDemo"))}</p>` : nothing}
    ${snapshot.picker ? picker(snapshot.picker) : nothing}
    <div class="top">
      ${status.verdict === "unknown" ? nothing : answer(snapshot)}
      <div>${noSession ? emptyState(noSession) : nothing}${meters(snapshot)}${plan ? waves(plan) : nothing}${problems(snapshot)}</div>
    </div>
    ${isWide ? sessionsPanel(snapshot.sessions) : nothing}
    ${details(snapshot, isWide)}
  `;
}

function details(snapshot: Snapshot, isWide: boolean): View {
  if (!snapshot.noSession) return isWide ? grid(snapshot) : tabs(snapshot);
  return historyAt(snapshot.historyAt)?.neverUsed === null ? card(snapshot, "history") : nothing;
}

function panel(snapshot: Snapshot, tab: Tab): View {
  const { session } = snapshot;
  if (tab === "history") return historyPanel(snapshot);
  if (!session) return note("Reading the transcript…");
  return { steps: stepsPanel, context: contextPanel, routes: routesPanel }[tab](session, snapshot.now);
}

const card = (snapshot: Snapshot, tab: Tab): View =>
  html`<section class="card" id=${tab}><h2>${TITLES[tab]}</h2>${panel(snapshot, tab)}</section>`;

const grid = (snapshot: Snapshot): View =>
  html`<div class="grid">
    <div>${card(snapshot, "context")}${card(snapshot, "routes")}</div>
    <div>${card(snapshot, "steps")}${card(snapshot, "history")}</div>
  </div>`;

function tabs(snapshot: Snapshot): View {
  const findings = snapshot.session?.findings ?? 0;
  const tab = (name: Tab): View => {
    const isSelected = name === navigation.tab;
    const mark =
      name === "routes" && findings
        ? html`<span class="count" role="img" aria-label=${plural(findings, "finding")}>${findings}</span>`
        : nothing;
    return html`<button role="tab" id="tab-${name}" aria-selected=${isSelected} aria-controls="panel" tabindex=${isSelected ? 0 : -1} @click=${() => navigate({ tab: name })}>${TITLES[name]}${mark}</button>`;
  };
  return html`
    <div role="tablist" aria-label="Details" @keydown=${moveBetweenTabs}>${TABS.map(tab)}</div>
    <section role="tabpanel" id="panel" aria-labelledby="tab-${navigation.tab}">${panel(snapshot, navigation.tab)}</section>
  `;
}

function moveBetweenTabs(event: KeyboardEvent): void {
  const index = TABS.indexOf(navigation.tab);
  const target = { ArrowRight: (index + 1) % TABS.length, ArrowLeft: index - 1, Home: 0, End: -1 }[event.key];
  if (target === undefined) return;
  event.preventDefault();
  navigate({ tab: TABS.at(target) });
  document.getElementById(`tab-${navigation.tab}`)?.focus();
}

function problems({ problems: all }: Snapshot): View {
  if (!all.length) return nothing;
  const items = all
    .slice(0, MOST_PROBLEMS)
    .map(({ path, message }) => html`<p><strong title=${path}>${fileName(path)}</strong> ${message}</p>`);
  return html`<div class="problems">${items}${link(all.length > MOST_PROBLEMS ? `Show all ${all.length}` : "Show diagnostics", command("showDiagnostics"))}</div>`;
}
