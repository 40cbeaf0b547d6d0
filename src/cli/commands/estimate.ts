import { inputError } from "../../core/errors";
import { range } from "../../present/format";
import { textTable } from "../../present/terminal";
import type { Invocation } from "./invocation";

export async function estimateCommand(invocation: Invocation): Promise<void> {
  const model = invocation.text("model");
  const { operands } = invocation;
  if (invocation.flag("jsonl")) {
    if (operands.length) throw inputError("--jsonl reads standard input, and takes no file");
    return (await import("../../api/estimate-lines")).estimateLines(model);
  }
  const paths = operands.length ? operands : ["-"];
  const { tokens, parts } = await invocation.api.estimate({
    parts: paths.map((path) => (path === "-" ? { text: invocation.standardInput() } : { path })),
    countAs: model === undefined ? undefined : { model },
  });
  const files = parts.map((part, index) => ({ path: paths[index] as string, ...part }));
  invocation.answer({ ...tokens, files }, () =>
    files.length > 1
      ? textTable(["File", " Tokens"], [...files.map((file) => [file.path, range(file)]), ["Total", range(tokens)]])
      : `${range(tokens)} tokens`,
  );
}
