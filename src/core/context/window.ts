import type { Sample } from "../session/gauge";
import type { Sighting } from "../session/sightings";
import type { WindowRules } from "../session/window-rules";

export interface ContextWindow {
  tokens: number;
  source: "setting" | "reported" | "configured" | "listed" | "catalog" | "assumed" | "inferred" | "recent";
  /** What an assumed window may be instead. */
  larger?: number;
}

interface Known {
  setting: number;
  reported?: Sample;
  /** The session's own, in order. */
  sightings: Sighting[];
}

export const ASSUMED_WINDOW = 200_000;
const USUAL_SIZES = [128_000, 200_000, 272_000, 400_000, 1_000_000, 2_000_000];
/** The last figure before a compaction lacks the results that brought it on. */
const NEARLY_DUE = 0.7;
const EARLY = 0.9;

export function resolveWindow(rules: WindowRules, known: Known): ContextWindow {
  const stated = statedWindow(rules, known);
  const isDefault = ["listed", "catalog", "assumed"].includes(stated.source);
  const sizes = [stated.tokens, ...(rules.sizes ?? USUAL_SIZES).filter((size) => size > stated.tokens)];
  // Only where an agent names its sizes can a compaction point to one below its default.
  const smaller = isDefault ? (rules.sizes ?? []).filter((size) => size < stated.tokens) : [];

  let tokens = stated.tokens;
  const recent = isDefault ? (rules.recent ?? []).filter((sighting) => rules.heeds?.(sighting) ?? true) : [];
  for (const sighting of recent) tokens = sizeShown(sighting, tokens, sizes, rules) ?? tokens;
  let window: ContextWindow = tokens === stated.tokens ? stated : { tokens, source: "recent" };
  const setAt: Partial<Record<ContextWindow["source"], number>> = {
    inferred: rules.inferred?.time,
    reported: known.reported?.time,
    configured: rules.configuredAt,
  };
  for (const sighting of known.sightings.filter(({ time }) => !time || time >= (setAt[stated.source] ?? 0))) {
    const shown = sizeShown(sighting, window.tokens, [...smaller, ...sizes], rules);
    if (shown)
      window = shown === stated.tokens && stated.source !== "assumed" ? stated : { tokens: shown, source: "inferred" };
    else if (window.source === "recent" && sizeShown(sighting, stated.tokens, sizes, rules) === window.tokens)
      window = { ...window, source: "inferred" };
  }
  return window;
}

/** Neither the agent nor the user has said so, and a flag or a file that the agent refused may have changed it. */
export const isUnconfirmed = (source: ContextWindow["source"]): boolean =>
  ["configured", "listed", "catalog"].includes(source);

export interface CompactionPoint {
  /** Where the agent compacts by itself, if that is known. */
  compactsAt: number | null;
  /** It is only where the agent last did so, well before it was due to. */
  compactedEarly?: true;
}

export function nextCompaction(
  rules: WindowRules,
  window: ContextWindow,
  { trigger, reported }: { trigger?: Sample; reported?: Sample },
): CompactionPoint {
  const byRules = Math.round(Math.min(rules.compactsAt?.(window.tokens) ?? 0, window.tokens));
  if (byRules <= 0) return { compactsAt: null };
  const rulesSetAt = Math.max(rules.configuredAt ?? 0, rules.inferred?.time ?? 0, reported?.time ?? 0);
  const wasEarly = trigger && trigger.time >= rulesSetAt && trigger.tokens < EARLY * byRules;
  return wasEarly ? { compactsAt: trigger.tokens, compactedEarly: true } : { compactsAt: byRules };
}

function statedWindow(rules: WindowRules, { setting, reported }: Known): ContextWindow {
  const choices: [number | undefined, ContextWindow["source"]][] = [
    [setting, "setting"],
    [rules.inferred?.tokens, "inferred"],
    [reported && (rules.basisOf ? rules.basisOf(reported.tokens) : reported.tokens), "reported"],
    [rules.configured, "configured"],
    [rules.listed, rules.larger ? "assumed" : "listed"],
    [rules.assumed ? undefined : rules.catalog, "catalog"],
  ];
  const [tokens = rules.assumed ?? ASSUMED_WINDOW, source = "assumed"] = choices.find(([size]) => size) ?? [];
  return { tokens, source, larger: source === "assumed" ? rules.larger : undefined };
}

/** Nothing if the sighting is no news of a window of this size. */
function sizeShown(sighting: Sighting, window: number, sizes: number[], rules: WindowRules): number | undefined {
  const held = sighting.tokens * (rules.usableShare ?? 1);
  const fitting = sizes.find((size) => size >= held) ?? sighting.tokens;
  if (held > window * (1 + (rules.overshoot ?? 0))) return fitting;
  const { compacted, heldTokens, tokens } = sighting;
  const point = rules.compactsAt?.(fitting) ?? fitting;
  const wasDue = compacted && (heldTokens ? heldTokens >= EARLY * point : tokens >= NEARLY_DUE * point);
  return wasDue && fitting <= window ? fitting : undefined;
}
