import { html, nothing } from "lit";
import type { Tab } from "../src/api/editor/view-protocol";
import { fileName, plural } from "../src/core/text";
import type { Snapshot } from "../src/present/snapshot";
import { command, navigate, navigation } from "./editor";
import { answer, picker } from "./panels/answer";
import { contextPanel } from "./panels/context";
import { emptyState } from "./panels/empty";
import { figures } from "./panels/figures";
import { historyAt, historyPanel } from "./panels/history";
import { routesPanel } from "./panels/routes";
import { sessionsPanel } from "./panels/sessions";
import { stepsPanel } from "./panels/steps";
import { waves } from "./panels/waves";
import { link, note, type View } from "./parts";

type Titles = Partial<Record<Tab, string>>;

/** The sidebar has the editor's own list of sessions under it, and the dashboard has room for the steps beside the context. */
const TITLES: Record<"sidebar" | "dashboard" | "noSession", Titles> = {
  sidebar: { context: "Context", steps: "Steps", routes: "Routes", history: "History" },
  dashboard: { context: "This session", routes: "Routes", sessions: "All sessions", history: "History" },
  noSession: { sessions: "All sessions", history: "History" },
};
const MOST_PROBLEMS = 3;

export function page(snapshot: Snapshot, isWide: boolean): View {
  const { status, noSession, plan } = snapshot;
  return html`
    ${status.demo ? html`<p class="banner">A demo, with made-up data. ${link("Leave it", command("stopDemo"))}</p>` : nothing}
    ${snapshot.picker ? picker(snapshot.picker) : nothing}
    <div class="top">
      <div class="move">${snapshot.hasAnswer ? answer(snapshot) : nothing}${noSession ? emptyState(noSession) : nothing}</div>
      ${figures(snapshot.figures)}
    </div>
    ${plan ? waves(plan) : nothing}${problems(snapshot)}
    ${details(snapshot, isWide)}
  `;
}

function details(snapshot: Snapshot, isWide: boolean): View {
  if (!snapshot.noSession) return tabs(snapshot, TITLES[isWide ? "dashboard" : "sidebar"]);
  if (isWide) return tabs(snapshot, TITLES.noSession);
  return historyAt(snapshot.historyAt)?.neverUsed === null ? tabs(snapshot, { history: "History" }) : nothing;
}

function panel(snapshot: Snapshot, tab: Tab, titles: Titles): View {
  const { session, now } = snapshot;
  if (tab === "history") return historyPanel(snapshot);
  if (tab === "sessions") return sessionsPanel(snapshot.sessions);
  if (!session) return note("Reading the transcript…");
  if (tab === "routes") return routesPanel(session);
  if (titles.steps) return tab === "steps" ? stepsPanel(session, now) : contextPanel(session);
  return html`<div class="columns"><div>${contextPanel(session)}</div><div>${stepsPanel(session, now)}</div></div>`;
}

function tabs(snapshot: Snapshot, titles: Titles): View {
  const names = Object.keys(titles) as Tab[];
  const current = names.includes(navigation.tab) ? navigation.tab : (names[0] as Tab);
  const findings = snapshot.session?.findings ?? 0;
  const tab = (name: Tab): View => {
    const isSelected = name === current;
    const mark =
      name === "routes" && findings
        ? html`<span class="count" role="img" aria-label=${plural(findings, "finding")}>${findings}</span>`
        : nothing;
    return html`<button role="tab" id="tab-${name}" aria-selected=${isSelected} aria-controls="panel" tabindex=${isSelected ? 0 : -1} @click=${() => navigate({ tab: name })}>${titles[name]}${mark}</button>`;
  };
  return html`
    <div role="tablist" aria-label="Details" @keydown=${(event: KeyboardEvent) => moveBetweenTabs(event, names, current)}>${names.map(tab)}</div>
    <section role="tabpanel" id="panel" aria-labelledby="tab-${current}">${panel(snapshot, current, titles)}</section>
  `;
}

function moveBetweenTabs(event: KeyboardEvent, names: Tab[], current: Tab): void {
  const index = names.indexOf(current);
  const target = { ArrowRight: (index + 1) % names.length, ArrowLeft: index - 1, Home: 0, End: -1 }[event.key];
  if (target === undefined) return;
  event.preventDefault();
  navigate({ tab: names.at(target) });
  document.getElementById(`tab-${navigation.tab}`)?.focus();
}

function problems({ problems: all }: Snapshot): View {
  if (!all.length) return nothing;
  const items = all
    .slice(0, MOST_PROBLEMS)
    .map(({ path, message }) => html`<p><strong title=${path}>${fileName(path)}</strong> ${message}</p>`);
  return html`<div class="problems">${items}${link(all.length > MOST_PROBLEMS ? `Show all ${all.length}` : "Show diagnostics", command("showDiagnostics"))}</div>`;
}
