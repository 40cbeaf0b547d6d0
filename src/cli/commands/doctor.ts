import { diagnose, diagnosticSections } from "../../api/diagnostics";
import { textSections } from "../../present/terminal";
import { type Invocation, projectAt } from "./invocation";

export async function doctorCommand(invocation: Invocation): Promise<void> {
  // A project of its own, since the problems are this command's answer and not warnings beside it.
  const project = projectAt(process.cwd());
  const history = await (await import("../../engine/ledger/update")).updateLedger(project.machine, project.clock());
  await project.latestSession("full");
  const diagnostics = diagnose(project, history);
  invocation.answer(diagnostics, () => textSections(diagnosticSections(diagnostics)));
}
