import { html, nothing } from "lit";
import type { PlanView, WaveView } from "../../src/present/plan-view";
import { command, navigate, navigation } from "../editor";
import { link, note, span, unbroken, type View } from "../parts";

export function waves(plan: PlanView): View {
  if (plan.onlyOnRequest && !navigation.waves) return nothing;
  const onToggle = (event: Event): void => navigate({ waves: (event.target as HTMLDetailsElement).open });
  return html`<details class="waves" id="waves" .open=${navigation.waves} @toggle=${onToggle}>
    <summary><span>${plan.name}</span><span class="note">${unbroken(plan.brief)}</span></summary>
    <ol>${navigation.waves ? plan.waves.map(wave) : nothing}</ol>
    ${plan.more ? note(plan.more) : nothing}
    ${navigation.waves ? plan.notes.map((text) => note(text)) : nothing}
    ${plan.drop ? link(plan.drop, command("dropPlan")) : nothing}
  </details>`;
}

function wave({ title, adds, newSession, before, after, tasks, remark }: WaveView): View {
  return html`<li>
    ${newSession ? html`<p class="break">New session</p>` : nothing}
    <div class="row"><strong>${title}</strong><span class="note">${adds}</span></div>
    <div class="track thin" aria-hidden="true"><b class="before" .style=${span(0, before)}></b><b .style=${span(before, after)}></b></div>
    <ul>${tasks.map(({ label, files }) => html`<li title=${files.join("\n")}>${label}</li>`)}</ul>
    ${remark ? note(remark) : nothing}
  </li>`;
}
