import { inputError } from "../core/errors";
import { estimateTokens } from "../core/estimate/estimate";
import { familyOf } from "../core/estimate/family";
import { LARGEST_RECORD, namedFile, readText } from "../engine/platform/files";

export function estimateFile(path: string, model: string | undefined): Promise<number> {
  return namedFile(path, () => {
    const text = readText(path, LARGEST_RECORD);
    if (text.includes("\0")) throw inputError("it is not a text file");
    return estimateTokens(text, familyOf(model));
  });
}
