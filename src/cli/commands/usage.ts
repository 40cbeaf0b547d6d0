import { AGENTS } from "../../agents";
import { parseDay } from "../../core/calendar";
import { unique } from "../../core/collections";
import { inputError } from "../../core/errors";
import { exact } from "../../core/text";
import { GROUPINGS, type Spend, type UsageReport, usageReport } from "../../core/usage/usage-report";
import { updateLedger } from "../../engine/ledger/update";
import { capitalise, listPrice } from "../../present/format";
import { textTable } from "../../present/terminal";
import type { Invocation } from "./invocation";

export async function usageCommand(invocation: Invocation): Promise<void> {
  const by = invocation.choice("by", GROUPINGS) ?? "day";
  const agent = invocation.choice(
    "agent",
    AGENTS.map(({ name }) => name),
  );
  if (invocation.flag("csv") && invocation.flag("json")) throw inputError("Give either --csv or --json, not both");
  useTimeZone(invocation.text("timezone"));
  const since = firstDay(invocation.text("since"));

  const { machine } = invocation.project;
  const { accounts } = await updateLedger(machine, Date.now());
  const report = usageReport(accounts, by, { agent, since });
  const silent = machine
    .installed()
    .map((each) => each.agent)
    .filter(
      ({ name, whyNoUsage }) =>
        whyNoUsage && (agent ?? name) === name && !accounts.some((account) => account.agent === name),
    );
  const unknown = unique(silent).map(({ name, label, whyNoUsage }) => ({
    agent: name,
    text: `${label}’s usage is unknown: ${whyNoUsage}.`,
  }));
  if (invocation.flag("csv")) process.stdout.write((await import("../../present/csv")).usageCsv(report));
  else
    invocation.answer({ ...report, unknown }, () =>
      [usageText(report), ...unknown.map(({ text }) => text)].join("\n\n"),
    );
}

function useTimeZone(timeZone: string | undefined): void {
  if (timeZone === undefined) return;
  try {
    process.env.TZ = new Intl.DateTimeFormat("en", { timeZone }).resolvedOptions().timeZone;
  } catch {
    process.env.TZ = "+";
  }
  // Newer runtimes accept an offset as a zone's name, but not as the process's zone.
  if (/^[+-]/.test(process.env.TZ))
    throw inputError(`--timezone must name a time zone, such as Europe/Paris, not "${timeZone}"`);
}

function firstDay(typed: string | undefined): number | undefined {
  const day = typed === undefined ? undefined : parseDay(typed.replace(/^(\d{4})\/?(\d\d)\/?(\d\d)$/, "$1-$2-$3"));
  if (typed !== undefined && day === undefined)
    throw inputError(`--since must be a day written as YYYY-MM-DD, not "${typed}"`);
  return day;
}

function usageText({ by, rows, totals, ...all }: UsageReport): string {
  if (!rows.length) return 'No usage was found. Run "leeway doctor" to see where Leeway looked.';
  const cells = (key: string, spend: Spend): string[] => {
    const { input, cacheWrite, output, cacheRead, lowerBound } = spend.usage;
    return [
      key,
      exact(input),
      exact(cacheWrite),
      `${lowerBound ? "≥" : ""}${exact(output)}`,
      exact(cacheRead),
      listPrice(spend),
    ];
  };
  const headings = [capitalise(by), " Input", " Cache writes", " Output", " Cache reads", " API list price"];
  const table = textTable(headings, [
    ...rows.map((row) => cells(row.key, row)),
    cells("Total", { ...all, usage: totals }),
  ]);
  return table.includes("≥") ? `${table}\n\n≥ The log lacks some counts, or some responses are unpriced.` : table;
}
