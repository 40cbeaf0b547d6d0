import type { WindowRules } from "../session/window-rules";

export interface ContextWindow {
  tokens: number;
  source: "setting" | "reported" | "configured" | "listed" | "catalog" | "assumed" | "inferred";
}

export const ASSUMED_WINDOW = 200_000;
const USUAL_SIZES = [128_000, 200_000, 272_000, 400_000, 1_000_000, 2_000_000];

export function resolveWindow(
  rules: WindowRules,
  known: { setting: number; reported?: number; peak: number },
): ContextWindow {
  const { setting, reported, peak } = known;
  const choices: [number | undefined, ContextWindow["source"]][] = [
    [setting, "setting"],
    [reported && (rules.basisOf?.(reported) ?? reported), "reported"],
    [rules.configured, "configured"],
    [rules.listed, "listed"],
    [rules.assumed ? undefined : rules.catalog, "catalog"],
  ];
  const [tokens = rules.assumed ?? ASSUMED_WINDOW, source = "assumed"] = choices.find(([size]) => size) ?? [];
  if (peak * (rules.usableShare ?? 1) <= tokens) return { tokens, source };
  return { tokens: (rules.sizes ?? USUAL_SIZES).find((size) => size >= peak) ?? peak, source: "inferred" };
}
