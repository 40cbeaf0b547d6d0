import { html, nothing } from "lit";
import { repeat } from "lit/directives/repeat.js";
import type { Alert } from "../../src/core/steps/alerts";
import { exact, plural } from "../../src/core/text";
import { clock, range, usage } from "../../src/present/format";
import type { SessionView } from "../../src/present/session-view";
import type { StepView } from "../../src/present/steps";
import { chart } from "../charts/chart";
import { stepsChart } from "../charts/steps";
import { command, editor, navigate, navigation } from "../editor";
import { choice, facts, heading, link, note, type View } from "../parts";
import { savingsBlock } from "./savings";

const PAGE = 30;

export function stepsPanel(session: SessionView, now: number): View {
  if (!session.steps.length) return note("Steps appear here as soon as the agent gets a prompt.");
  const { savingsOnly, lastStep } = navigation;
  const withSavings = session.steps.filter(({ saving }) => saving);
  const all = savingsOnly && withSavings.length ? withSavings : session.steps;
  const end = lastStep === null ? all.length : Math.max(1, all.findLastIndex(({ number }) => number <= lastStep) + 1);
  const steps = all.slice(Math.max(0, end - PAGE), end);
  const numbers = new Set(steps.map(({ number }) => number));
  const alerts = session.alerts.filter(({ step }) => numbers.has(step));
  const turnTo = (index: number) => (): void =>
    navigate({ lastStep: index >= all.length ? null : (all[index - 1]?.number ?? null) });
  const pager = html`<div class="row pager">
    <button class="link" aria-disabled=${end <= PAGE} @click=${turnTo(Math.max(PAGE, end - PAGE))}>‹ Earlier</button>
    <span class="note">${exact(steps[0]?.number ?? 0)}–${exact(steps.at(-1)?.number ?? 0)} of ${exact(session.steps.at(-1)?.number ?? 0)}</span>
    <button class="link" aria-disabled=${end >= all.length} @click=${turnTo(end + PAGE)}>Later ›</button>
  </div>`;
  const filter = choice(
    "Steps to list",
    { all: "All", savings: `Savings (${withSavings.length})` },
    savingsOnly ? "savings" : "all",
    (option) => navigate({ savingsOnly: option === "savings", lastStep: null }),
  );

  return html`
    ${chart(stepsChart(steps, alerts), `Token ranges of ${plural(steps.length, "step")}, which are listed below.`)}
    <p class="legend"><span class="key bar">Step</span><span class="key band">Processed so far</span><span class="key alert">Alert</span></p>
    ${all.length > PAGE ? pager : nothing}
    ${heading("Checkpoints", withSavings.length ? filter : nothing)}
    ${all === withSavings ? savingsBlock({}, now) : nothing}
    <ol class="steps" .style=${`--digits: ${String(steps.at(-1)?.number).length}`}>
      ${repeat(
        steps.toReversed(),
        ({ number }) => number,
        (step) =>
          checkpoint(
            step,
            alerts.findLast((alert) => alert.step === step.number),
            session.lowerBound,
          ),
      )}
    </ol>
    ${heading("Summary", link("Copy", command("copySummary"), "Copy the summary as Markdown"))}
    ${facts(session.summary)}
    ${alertLog(session.alerts)}
    ${note(session.estimateNote)}
  `;
}

function checkpoint(step: StepView, alert: Alert | undefined, lowerBound: boolean): View {
  const { number, name, open, tokens, cumulative, driver, saving, line } = step;
  const openTranscript = (): void => void editor.openTranscript(line);
  const tip = saving
    ? html`<p class="saving">${saving.text} <span class="note">Saves ${range(saving.tokens)}.</span>
        ${link("Copy for the agent", () => void editor.copy(saving.instruction), saving.instruction)}</p>`
    : nothing;
  return html`<li>
    <div class="row">
      <button class="link name" title="Open this step in the transcript" @click=${openTranscript}><span class="number">${number}</span>${name}</button>
      <span class="figure">${range(tokens, lowerBound)}</span>
    </div>
    <p class="note">${open ? html`<span class="badge">open</span>` : nothing}Driver: ${driver}</p>
    <p class="note">${range(cumulative, lowerBound)} so far${step.usage ? html` · <span title="Reported by the agent: ${usage(step.usage)}">${usage(step.usage, "briefly")} reported</span>` : nothing}</p>
    ${alert ? html`<p class="crossed">Passed <strong>${exact(alert.threshold)}</strong></p>` : nothing}
    ${tip}
  </li>`;
}

const MOST_ALERTS = 100;

function alertLog(alerts: Alert[]): View {
  if (!alerts.length) return nothing;
  const rows = alerts
    .slice(-MOST_ALERTS)
    .toReversed()
    .map(
      ({ threshold, step, time }) =>
        html`<li class="row"><span class="crossed"><strong>${exact(threshold)}</strong></span><span class="note">step ${step}${time ? ` · ${clock(time)}` : ""}</span></li>`,
    );
  return html`<details><summary>Alert log</summary><ul class="plain">${rows}</ul></details>`;
}
