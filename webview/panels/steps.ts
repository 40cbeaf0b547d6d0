import { html, nothing } from "lit";
import { exact, plural } from "../../src/core/text";
import { clock, range } from "../../src/present/format";
import type { SessionView } from "../../src/present/session-view";
import type { StepView } from "../../src/present/steps";
import { chart } from "../charts/chart";
import { processedChart, stepsChart } from "../charts/steps";
import { command, navigate, navigation } from "../editor";
import { choice, facts, heading, link, note, type View } from "../parts";
import { savingsBlock } from "./savings";
import { stepList } from "./step-list";

/** More bars than this would be thinner than a pixel. */
const MOST_BARS = 200;
const MOST_ALERTS = 100;

export function stepsPanel(session: SessionView, now: number): View {
  const { steps, largestStep: largest, lowerBound } = session;
  if (!largest) return note("Steps appear here as soon as the agent gets a prompt.");
  const tips = steps.filter(({ saving }) => saving).length;
  const order = navigation.stepOrder === "tips" && !tips ? "latest" : navigation.stepOrder;
  const orders: Record<string, string> = {
    latest: "Latest",
    largest: "Largest",
    ...(tips && { tips: `Tips (${tips})` }),
  };
  const choose = (chosen: string): void => navigate({ stepOrder: chosen as typeof order, stepPages: 1 });
  const drawn = steps.slice(-MOST_BARS);
  return html`
    ${heading("Tokens that each step added")}
    ${largestStep(largest, lowerBound, () => choose("largest"))}
    ${chart(stepsChart(drawn, largest, lowerBound), `Token ranges of ${plural(drawn.length, "step")}, which are listed below.`)}
    ${heading(plural(steps.at(-1)?.number ?? 0, "step"), choice("Steps to list", orders, order, choose))}
    ${stepList(session, order)}
    ${order === "tips" ? savingsBlock({}, now) : nothing}
    ${alertLog(session)}
    <details class="more">
      <summary>Summary</summary>
      ${facts(session.summary)}${note(session.estimateNote)}
      <p>${link("Copy as Markdown", command("copySummary"))}</p>
    </details>
  `;
}

const largestStep = ({ number, name, tokens }: StepView, lowerBound: boolean, show: () => void): View =>
  html`<button class="link name largest" title=${name} @click=${show}>
    <span class="key">Largest: step ${number}, ${name}</span><strong class="figure">${range(tokens, lowerBound)}</strong>
  </button>`;

function alertLog({ alerts, alertInterval, steps }: SessionView): View {
  if (!alerts.length) return nothing;
  const latest = alerts.slice(-MOST_ALERTS);
  const rows = latest
    .toReversed()
    .map(
      ({ threshold, step, time }) =>
        html`<li class="row"><span class="crossed"><strong>${exact(threshold)}</strong></span><span class="note">step ${step}${time ? ` · ${clock(time)}` : ""}</span></li>`,
    );
  const onToggle = (event: Event): void => navigate({ alerts: (event.target as HTMLDetailsElement).open });
  return html`<details class="more" .open=${navigation.alerts} @toggle=${onToggle}>
    <summary>${plural(alerts.length, "alert")}</summary>
    ${note(`A step raises one when it takes the sum of the steps past a multiple of ${exact(alertInterval)} tokens. This sum only grows, so it is not the context.`)}
    ${navigation.alerts ? chart(processedChart(steps.slice(-MOST_BARS), latest), "The sum of the steps, with the alerts that are listed below.") : nothing}
    <ul class="plain">${rows}</ul>
  </details>`;
}
