import { html, nothing } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { maxBy } from "../../src/core/collections";
import { addRanges } from "../../src/core/estimate/range";
import { exact, plural } from "../../src/core/text";
import { range, usage } from "../../src/present/format";
import type { SessionView } from "../../src/present/session-view";
import type { StepView } from "../../src/present/steps";
import { editor, navigate, navigation } from "../editor";
import { facts, link, span, type View } from "../parts";

const ROWS_A_PAGE = 12;

/** A step alone, or small ones that follow each other, the latest first. */
type Row = [StepView, ...StepView[]];

function rowsOf({ steps, smallStep }: SessionView, order: typeof navigation.stepOrder): Row[] {
  if (order === "largest") return steps.toSorted((a, b) => b.tokens.mid - a.tokens.mid).map((step) => [step]);
  if (order === "tips") return steps.toReversed().flatMap((step): Row[] => (step.saving ? [[step]] : []));
  const isSmall = (step: StepView): boolean => step.tokens.mid < smallStep && !step.saving && step !== steps.at(-1);
  const rows: Row[] = [];
  for (const step of steps.toReversed()) {
    const last = rows.at(-1);
    if (last && isSmall(step) && isSmall(last[0])) last.push(step);
    else rows.push([step]);
  }
  return rows;
}

export function stepList(session: SessionView, order: typeof navigation.stepOrder): View {
  const scale = maxBy(session.steps, ({ tokens }) => tokens.high)?.tokens.high ?? 1;
  const rows = rowsOf(session, order);
  const shown = rows.slice(0, navigation.stepPages * ROWS_A_PAGE);
  const one = (step: StepView): View => stepRow(step, session, scale, order === "tips");
  const several = (steps: Row): View => html`<li><details>
    <summary class="small"><span class="number"></span><span class="name">${plural(steps.length, "small step")}</span><span class="figure">${range(steps.map(({ tokens }) => tokens).reduce(addRanges), session.lowerBound)}</span></summary>
    <ol>${steps.map(one)}</ol>
  </details></li>`;
  return html`<ol class="steps" .style=${`--digits: ${String(session.steps.at(-1)?.number).length}`}>
      ${repeat(
        shown,
        (row) => `${order} ${row.at(-1)?.number}`,
        (row) => (row.length > 1 ? several(row) : one(row[0])),
      )}
    </ol>
    ${shown.length < rows.length ? html`<p class="more">${link("Show more", () => navigate({ stepPages: 2 * navigation.stepPages }))}</p>` : nothing}`;
}

function stepRow(step: StepView, { alerts, lowerBound }: SessionView, scale: number, isOpen: boolean): View {
  const { number, name, open, tokens, cumulative, driver, saving, line } = step;
  const alert = alerts.findLast((each) => each.step === number);
  const share = (amount: number): number => (100 * amount) / scale;
  const tip = saving
    ? html`<p class="saving">${saving.text} Saves ${range(saving.tokens)}.
        ${link("Copy for the agent", () => void editor.copy(saving.instruction), saving.instruction)}</p>`
    : nothing;
  const lines = [
    { label: "Mostly", text: driver },
    { label: "All steps up to here", text: range(cumulative, lowerBound) },
    ...(step.usage ? [{ label: "Billed, as the agent reports it", text: usage(step.usage) }] : []),
  ];
  return html`<li><details ?open=${isOpen}>
    <summary title=${name}>
      <span class="number">${number}</span><span class="name">${name}</span>
      ${saving || open ? html`<span class="badge">${saving ? "tip" : "open"}</span>` : nothing}
      <span class="figure">${range(tokens, lowerBound)}</span>
      <span class="size" aria-hidden="true" .style=${span(share(tokens.low), share(lowerBound ? tokens.low : tokens.high))}></span>
    </summary>
    <div class="inside">
      ${tip}${facts(lines)}
      ${alert ? html`<p class="crossed">Alert at <strong>${exact(alert.threshold)}</strong></p>` : nothing}
      <p>${link("Open in the transcript", () => void editor.openTranscript(line))}</p>
    </div>
  </details></li>`;
}
