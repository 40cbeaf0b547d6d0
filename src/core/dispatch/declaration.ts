import { safeLabel } from "../privacy/patterns";
import { SENSITIVITIES, type Sensitivity, TIERS, type Tier } from "./vocabulary";

export type AdmittedObstacle = "unverifiable" | "not-isolated" | "irreversible" | "external-effects" | "paid-tools";

/** What an agent said it decided. It is never evidence of what ran. */
export interface Declaration {
  task?: string;
  tier?: Tier;
  sensitivity?: Sensitivity;
  cascade?: { first?: string; next?: string; outcome?: string };
  /** The cascade conditions that it admits are not met. */
  cascadeObstacles: AdmittedObstacle[];
  escalations?: number;
}

const MARKER = "ROUTE_DECISION";
const LONGEST_DECLARATION = 1500;
const MOST_DECLARATIONS = 20;
const TIER_ALIASES = new Map<string, Tier>([
  ...TIERS.map((tier): [string, Tier] => [tier, tier]),
  ["fast", "light"],
  ["balanced", "standard"],
  ["轻量执行", "light"],
  ["常规工作", "standard"],
  ["深度判断", "deep"],
  ["关键复核", "critical"],
]);
const FORBIDS_CASCADE: { key: string; when: string; obstacle: AdmittedObstacle }[] = [
  { key: "verifiable", when: "false", obstacle: "unverifiable" },
  { key: "isolated", when: "false", obstacle: "not-isolated" },
  { key: "reversible", when: "false", obstacle: "irreversible" },
  { key: "externaleffects", when: "true", obstacle: "external-effects" },
  { key: "paidtools", when: "true", obstacle: "paid-tools" },
];
/** One pair of either notation: `"key": "value"` or `key=value`. Nesting does not matter, since the keys are distinct. */
const PAIR = /"?\b(\w{1,30})"?[ \t]{0,3}[:=][ \t]{0,3}(?:"([^"\n]*)"|([^\s,;{}"`*|]+))/g;

export function declarationsIn(text: string): Declaration[] {
  if (!text.includes(MARKER)) return [];
  return text
    .split(MARKER, MOST_DECLARATIONS + 1)
    .slice(1)
    .flatMap((rest) => {
      const body = rest
        .slice(0, LONGEST_DECLARATION)
        .replace(/^[\s:*`]*(json)?/, "")
        .split(/\n\s*\n|```/)[0] as string;
      const pairs = new Map<string, string>();
      for (const [, key = "", quoted, bare] of body.matchAll(PAIR)) {
        const name = key.toLowerCase().replaceAll("_", "");
        if (!pairs.has(name)) pairs.set(name, quoted ?? bare ?? "");
      }
      const declaration = fromPairs(pairs);
      return declaration.tier || declaration.sensitivity || declaration.cascade ? [declaration] : [];
    });
}

function fromPairs(pairs: Map<string, string>): Declaration {
  const value = (...keys: string[]): string | undefined => {
    const found = keys.map((key) => pairs.get(key)).find(Boolean);
    return found && safeLabel(found.replace(/\.$/, ""));
  };
  const written = value("cascade")?.replace(/^(false|no|none|null|off)$/i, "");
  const [from, to] = /->|→|>/.test(written ?? "") ? (written as string).split(/\s*(?:->|→|>)\s*/) : [];
  const first = value("first") ?? from;
  return {
    task: value("task", "taskname", "description"),
    tier: TIER_ALIASES.get(value("tier")?.toLowerCase() ?? ""),
    sensitivity: SENSITIVITIES.find((name) => name === value("sensitivity")?.toUpperCase()),
    cascade: first || written ? { first, next: value("then") ?? to, outcome: value("outcome") } : undefined,
    cascadeObstacles: FORBIDS_CASCADE.filter(({ key, when }) => value(key) === when).map(({ obstacle }) => obstacle),
    escalations: Number(value("escalations", "escalation")) || undefined,
  };
}
