import { html, nothing } from "lit";
import type { Wave } from "../../src/core/context/capacity";
import { fileName } from "../../src/core/text";
import { range } from "../../src/present/format";
import type { Snapshot } from "../../src/present/snapshot";
import { command, navigate, navigation } from "../editor";
import { link, note, span, type View } from "../parts";

const MOST_WAVES = 40;

export function waves({ capacity, window: known, planInBrief, chosenPlan }: Snapshot): View {
  if (!capacity || (capacity.origin === "todos" && !navigation.waves)) return nothing;
  const window = known ?? Math.max(...capacity.waves.map(({ adds }) => adds.high));
  const shown = navigation.waves ? capacity.waves.slice(0, MOST_WAVES) : [];
  const hidden = capacity.waves.length - shown.length;
  const onToggle = (event: Event): void => navigate({ waves: (event.target as HTMLDetailsElement).open });
  return html`<details class="waves" id="waves" .open=${navigation.waves} @toggle=${onToggle}>
    <summary><span>${capacity.path ? fileName(capacity.path) : "Plan"}</span><span class="note">${planInBrief}</span></summary>
    <ol>${shown.map((each, index) => wave(each, index, window))}</ol>
    ${hidden > 0 ? note(`${hidden} more waves follow. The command “leeway waves” lists them all.`) : nothing}
    ${chosenPlan ? link("Stop using this plan", command("dropPlan")) : nothing}
  </details>`;
}

function wave({ tasks, adds, contextAfter, newSession }: Wave, index: number, window: number): View {
  const share = (tokens: number): number => (100 * tokens) / window;
  const after = contextAfter ?? adds.mid;
  return html`<li>
    ${newSession ? html`<p class="break">New session</p>` : nothing}
    <div class="row"><strong>Wave ${index + 1}</strong><span class="note">adds ${range(adds)}</span></div>
    <div class="track thin" aria-hidden="true"><b class="before" .style=${span(0, share(after - adds.mid))}></b><b .style=${span(share(after - adds.mid), share(after))}></b></div>
    <ul>${tasks.map(({ number, title, files }) => html`<li title=${files.join("\n")}>${number}. ${title}</li>`)}</ul>
    ${tasks[0]?.files.length ? nothing : note("Runs alone, since the plan names no file for it.")}
  </li>`;
}
