// The thorough scan, for briefs and handoffs. It is loaded only when there is one to scan.
import { lintSource } from "@secretlint/core";
import { rules } from "@secretlint/secretlint-rule-preset-recommend";
import { type Detection, detectByPattern } from "./patterns";

// With the comment filter, a "secretlint-disable" in the scanned text would hide what follows it.
const config = {
  rules: rules.filter((rule) => !rule.meta.id.endsWith("filter-comments")).map((rule) => ({ id: rule.meta.id, rule })),
} as Parameters<typeof lintSource>[0]["options"]["config"];

export async function detectSensitive(text: string): Promise<Detection[]> {
  const { messages } = await lintSource({
    source: { content: text, filePath: "brief.txt", contentType: "text" },
    options: { config },
  });
  const byPattern = detectByPattern(text);
  const byRule = messages
    .map(
      ({ ruleId, range: [start, end] }): Detection => ({
        kind: `${ruleId.replace(/.*secretlint-rule-/, "")} credential`,
        class: "secret",
        start,
        end,
      }),
    )
    .filter(
      (found) =>
        !byPattern.some((known) => known.class === "secret" && known.start <= found.start && known.end >= found.end),
    );
  return [...byPattern, ...byRule];
}
