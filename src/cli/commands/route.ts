import { inputError, isInputError } from "../../core/errors";
import { parseStrictJson } from "../../core/input/json";
import { answerSections, routeAnswerView } from "../../present/routing";
import { textSections } from "../../present/terminal";
import type { Invocation } from "./invocation";

export async function routeCommand(invocation: Invocation): Promise<void> {
  const answer = routeAnswerView(await invocation.api.route({ request: requestIn(invocation.standardInput()) }));
  invocation.answer(answer, () => textSections(answerSections(answer)));
}

function requestIn(text: string): unknown {
  try {
    return parseStrictJson(text, 'a JSON routing request, such as {"brief": "Fix the cart tests"}');
  } catch (error) {
    throw isInputError(error) ? inputError(`Cannot read standard input: ${error.message}`) : error;
  }
}
