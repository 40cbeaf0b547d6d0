import { reportView } from "../../present/report";
import { reportText } from "../../present/report-text";
import { routeLog } from "../../present/route-log";
import type { Invocation } from "./invocation";

export async function reportCommand(invocation: Invocation): Promise<void> {
  const alertInterval = invocation.wholeNumber("alert-interval", 1);
  const report = await invocation.api.report({ transcript: invocation.operands[0], alertInterval });
  if (invocation.flag("routes")) return void process.stdout.write(routeLog(report.routes));
  const view = reportView(report);
  invocation.answer(view, () => reportText(view));
}
