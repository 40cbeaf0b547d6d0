import { html, nothing } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { exact, plural } from "../../src/core/text";
import { range, usage } from "../../src/present/format";
import type { SessionView } from "../../src/present/session-view";
import type { StepView } from "../../src/present/steps";
import { editor, navigate, navigation } from "../editor";
import { facts, link, span, type View } from "../parts";

const ROWS_A_PAGE = 12;
const LONGEST_FOLD = 50;

type Order = typeof navigation.stepOrder;
/** A step alone, or small ones that follow each other, the latest first. */
type Row = [StepView, ...StepView[]];

/** A fold grows at its latest end, so its earliest step names it. */
const keyOf = (row: Row): string => `${row.length > 1 ? "from " : ""}${row.at(-1)?.number}`;
const isOpened = (key: string): boolean => navigation.openRows.includes(key);

const rememberOpen =
  (key: string) =>
  (event: Event): void => {
    const others = navigation.openRows.filter((each) => each !== key);
    navigate({ openRows: (event.target as HTMLDetailsElement).open ? [...others, key] : others });
  };

function rowsOf({ steps, smallStep }: SessionView, order: Order): Row[] {
  if (order === "largest") return steps.toSorted((a, b) => b.tokens.mid - a.tokens.mid).map((step) => [step]);
  if (order === "tips") return steps.toReversed().flatMap((step): Row[] => (step.saving ? [[step]] : []));
  // A step that is being read stays where it is.
  const folds = (step: StepView): boolean =>
    step.tokens.mid < smallStep && !step.saving && step !== steps.at(-1) && !isOpened(keyOf([step]));
  const rows: Row[] = [];
  for (const step of steps) {
    const last = rows.at(-1);
    if (last && last.length < LONGEST_FOLD && folds(step) && folds(last[0])) last.unshift(step);
    else rows.push([step]);
  }
  return rows.reverse();
}

export function stepList(session: SessionView, order: Order): View {
  const rows = rowsOf(session, order);
  const pageEnd = navigation.stepPages * ROWS_A_PAGE;
  const shown = rows.filter((row, index) => index < pageEnd || (index < 2 * pageEnd && isOpened(keyOf(row))));
  const draw = (row: Row): View =>
    row.length > 1
      ? fold(row, session)
      : stepRow(
          row[0],
          session,
          order === "tips" ? { isOpen: true } : { isOpen: isOpened(keyOf(row)), onToggle: rememberOpen(keyOf(row)) },
        );
  const showMore = (): void => {
    navigate({ stepPages: 2 * navigation.stepPages });
    document.querySelectorAll<HTMLElement>(".steps > li > details > summary")[pageEnd]?.focus();
  };
  return html`<ol class="steps" .style=${`--digits: ${String(session.steps.at(-1)?.number).length}`}>
      ${repeat(shown, (row) => `${order} ${keyOf(row)}`, draw)}
    </ol>
    ${shown.length < rows.length ? html`<p class="more">${link("Show more", showMore)}</p>` : nothing}`;
}

function fold(steps: Row, session: SessionView): View {
  const total = (bound: "low" | "mid" | "high"): number => steps.reduce((sum, { tokens }) => sum + tokens[bound], 0);
  const tokens = { low: total("low"), mid: total("mid"), high: total("high") };
  const key = keyOf(steps);
  return html`<li><details ?open=${isOpened(key)} @toggle=${rememberOpen(key)}>
    <summary class="small"><span class="number"></span><span class="name">${plural(steps.length, "small step")}</span><span class="figure">${range(tokens, session.lowerBound)}</span></summary>
    <ol>${repeat(
      isOpened(key) ? steps : [],
      ({ number }) => number,
      (step) => stepRow(step, session, {}),
    )}</ol>
  </details></li>`;
}

function stepRow(
  step: StepView,
  { alerts, lowerBound, stepScale }: SessionView,
  { isOpen, onToggle }: { isOpen?: boolean; onToggle?(event: Event): void },
): View {
  const { number, name, open, tokens, cumulative, driver, saving, line } = step;
  const alert = alerts.findLast((each) => each.step === number);
  const share = (amount: number): number => (100 * amount) / stepScale;
  const tip = saving
    ? html`<p class="saving">${saving.text} Saves ${range(saving.tokens)}.
        ${link("Copy for the agent", () => void editor.copy(saving.instruction), saving.instruction)}</p>`
    : nothing;
  const lines = [
    { label: "Mostly", text: driver },
    { label: "All steps up to here", text: range(cumulative, lowerBound) },
    ...(step.usage ? [{ label: "Billed, as the agent reports it", text: usage(step.usage) }] : []),
  ];
  return html`<li><details ?open=${isOpen} @toggle=${onToggle}>
    <summary title=${name}>
      <span class="number">${number}</span><span class="name">${name}</span>
      ${saving || open ? html`<span class="badge">${saving ? "tip" : "so far"}</span>` : nothing}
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
