import { savingsText } from "../../present/savings";
import type { Invocation } from "./invocation";
import { selectionOf } from "./selection";

export async function savingsCommand(invocation: Invocation): Promise<void> {
  const answer = await invocation.api.savings(selectionOf(invocation));
  invocation.answer(answer, () => savingsText(answer));
}
