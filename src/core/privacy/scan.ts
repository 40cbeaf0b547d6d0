// The thorough scan, for briefs and handoffs. It is loaded only when there is one to scan.
import { lintSource } from "@secretlint/core";
import { rules } from "@secretlint/secretlint-rule-preset-recommend";
import { unique } from "../collections";
import { type Detection, isStrongSecret } from "./detection";
import { KnownSecrets } from "./known-secrets";
import { detectByPattern } from "./patterns";
import { isPlaceholder } from "./shapes";

/**
 * With the comment filter, a "secretlint-disable" in the text would hide what follows it. The others report stock
 * passwords, test keys or more than the value, and Leeway's own patterns cover what they find.
 */
const UNUSED_RULES = /-(?:filter-comments|database-connection-string|basicauth|npm|aws|stripe)$/;
const config = {
  rules: rules.filter(({ meta }) => !UNUSED_RULES.test(meta.id)).map((rule) => ({ id: rule.meta.id, rule })),
} as Parameters<typeof lintSource>[0]["options"]["config"];

/** secretlint compares each finding with every other, so a long text is given to it in overlapping windows. */
const WINDOW = { step: 16_000, overlap: 2000 };

async function detectByRule(text: string): Promise<Detection[]> {
  const detections: Detection[] = [];
  for (let offset = 0; offset < text.length; offset += WINDOW.step) {
    const content = text.slice(offset, offset + WINDOW.step + WINDOW.overlap);
    const { messages } = await lintSource({
      source: { content, filePath: "brief.txt", contentType: "text" },
      options: { config },
    });
    for (const { ruleId, range } of messages) {
      if (isPlaceholder(content.slice(...range))) continue;
      const kind = `${ruleId.replace(/.*secretlint-rule-/, "")} credential`;
      detections.push({ kind, class: "secret", evidence: "strong", start: offset + range[0], end: offset + range[1] });
    }
  }
  return detections;
}

/** What lies inside a sure secret adds nothing, and would name one secret twice. */
function outermost(detections: Detection[]): Detection[] {
  let covered = 0;
  return detections
    .toSorted((a, b) => a.start - b.start || b.end - a.end)
    .filter((detection) => {
      if (detection.end <= covered) return false;
      if (isStrongSecret(detection)) covered = detection.end;
      return true;
    });
}

export type Scanner = (text: string) => Detection[];

/** For texts that go out together: a secret in any of them is found in all. `known` may bring secrets from elsewhere. */
export async function scannerFor(texts: string[], known = new KnownSecrets()): Promise<Scanner> {
  const scanned = new Map<string, Detection[]>();
  for (const text of new Set(texts)) {
    const detections = [...detectByPattern(text), ...(await detectByRule(text))];
    scanned.set(text, detections);
    known.learn(text, detections);
  }
  return (text) => outermost([...(scanned.get(text) ?? detectByPattern(text)), ...known.find(text)]);
}

export const detectSensitive = async (text: string): Promise<Detection[]> => (await scannerFor([text]))(text);

export const kindsOfSureSecrets = async (text: string): Promise<string[]> =>
  unique((await detectSensitive(text)).filter(isStrongSecret).map(({ kind }) => kind));
