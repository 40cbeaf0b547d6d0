import { reportView, routeLog } from "../../present/report";
import { reportText } from "../../present/report-text";
import type { Invocation } from "./invocation";

export async function reportCommand(invocation: Invocation): Promise<void> {
  const alertInterval = invocation.wholeNumber("alert-interval", 1);
  const report = reportView(await invocation.api.report({ transcript: invocation.operands[0], alertInterval }));
  if (invocation.flag("routes")) process.stdout.write(routeLog(report));
  else invocation.answer(report, () => reportText(report));
}
