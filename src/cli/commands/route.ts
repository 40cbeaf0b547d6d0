import { parseJson } from "../../agents/kit/json";
import { inputError } from "../../core/errors";
import { parseJsonTree, repeatedKey } from "../../core/input/json";
import { quotedKey } from "../../core/input/keys";
import { namedFile } from "../../engine/platform/files";
import { answerSections } from "../../present/routing";
import { textSections } from "../../present/terminal";
import type { Invocation } from "./invocation";

function requestIn(text: string): unknown {
  // The parser's own message would quote the input, which may hold a secret.
  const request = parseJson(text);
  if (!request) throw inputError('it is not a JSON routing request, such as {"brief": "Fix the cart tests"}');
  const { root } = parseJsonTree(text);
  const repeated = root && repeatedKey(root);
  if (repeated !== undefined) throw inputError(`${quotedKey(repeated)} is given twice`);
  return request;
}

export async function routeCommand(invocation: Invocation): Promise<void> {
  const request = await namedFile("standard input", () => requestIn(invocation.standardInput()));
  const { project } = invocation;
  const answer = await (await import("../../api/route")).routeTask(
    project,
    await project.latestSession("exact"),
    request,
  );
  invocation.answer(answer, () => textSections(answerSections(answer)));
}
