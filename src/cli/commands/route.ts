import { parseJson } from "../../agents/json";
import { inputError } from "../../core/errors";
import { answerSections } from "../../core/routing/wording";
import { textSections } from "../../core/text-report";
import type { Invocation } from "../invocation";

export async function routeCommand(invocation: Invocation): Promise<void> {
  // The parser's own message would quote the input, which may hold a secret.
  const request = parseJson(invocation.standardInput());
  if (!request)
    throw inputError('Standard input is not a JSON routing request, such as {"brief": "Fix the cart tests"}');
  const { project } = invocation;
  const answer = await (await import("../../engine/routing")).routeTask(
    project,
    await project.latestSession("exact"),
    request,
  );
  invocation.answer(answer, () => textSections(answerSections(answer)));
}
