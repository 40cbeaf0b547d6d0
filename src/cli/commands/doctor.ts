import { diagnosticSections } from "../../present/diagnostics";
import { textSections } from "../../present/terminal";
import type { Invocation } from "./invocation";

export async function doctorCommand(invocation: Invocation): Promise<void> {
  const diagnostics = await invocation.api.diagnostics();
  invocation.answer(diagnostics, () => textSections(diagnosticSections(diagnostics)));
}
