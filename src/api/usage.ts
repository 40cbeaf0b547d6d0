import { unique } from "../core/collections";
import { usageReport } from "../core/usage/usage-report";
import { updateLedger } from "../engine/ledger/update";
import type { Project } from "../engine/sessions/project";
import type { UsageAnswer } from "../present/usage";
import { unknownUsage } from "../present/usage";
import type { Queries } from "./contract";
import { inProject } from "./project-filter";

export async function usageOn(
  { machine, clock, roots }: Project,
  { by, project, ...filter }: Parameters<Queries["usage"]>[0],
): Promise<UsageAnswer> {
  const { accounts } = await updateLedger(machine, clock());
  const installed = unique(machine.installed().map((at) => at.agent));
  const unknown = installed.flatMap(({ name, label, whyNoUsage }) => {
    const isSilent = (filter.agent ?? name) === name && !accounts.some((account) => account.agent === name);
    return whyNoUsage && isSilent ? { agent: name, text: unknownUsage(label, whyNoUsage) } : [];
  });
  return { ...usageReport(inProject(accounts, project, roots[0]), by, filter), unknown };
}
