import { html, nothing } from "lit";
import type { SavingsQuestion } from "../../src/api/contract";
import type { FindingView, SavingsView } from "../../src/present/savings";
import { asking, editor } from "../editor";
import { heading, note, type View } from "../parts";

/** Habits change slowly, and each answer reads the live sessions again from their start. */
const FRESH_FOR_MS = 10 * 60_000;

const answers = new Map<string, (version: unknown) => SavingsView | undefined>();

/** The habits that cost most in a part of the history. `now` is the snapshot's. */
export function savingsBlock(selection: SavingsQuestion, now: number): View {
  const key = JSON.stringify(selection);
  const answerAt = answers.get(key) ?? asking(() => editor.savings(selection));
  answers.set(key, answerAt);
  const savings = answerAt(Math.floor(now / FRESH_FOR_MS));
  return html`<section class="habits">
    ${heading("Savings across sessions")}
    ${note(savings?.headline ?? "Reading your sessions…")}
    <ol class="plain">${savings?.findings.filter(({ isMinor }) => !isMinor).map(finding)}</ol>
    ${savings?.notes.map((text) => note(text))}
  </section>`;
}

function finding({ title, figure, text, action, leading, more }: FindingView): View {
  const sessions = leading.map(
    (session) => html`<li class="row">
      <button class="link name" title=${session.origin} @click=${() => void editor.openPastReport(session.id)}>${session.title}</button>
      <span class="figure">${session.figure}</span>
    </li>`,
  );
  return html`<li>
    <details>
      <summary><strong>${title}</strong>: ${figure}</summary>
      <p>${text}</p>
      <ul class="plain">${sessions}</ul>
      ${more ? note(more) : nothing}
    </details>
    <p class="saving">${action}</p>
  </li>`;
}
