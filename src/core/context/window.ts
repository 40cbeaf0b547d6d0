/** What an agent knows about the window of one session's model. */
export interface WindowRules {
  /** From the agent's own settings. */
  configured?: number;
  /** From the reader's table of models. */
  listed?: number;
  catalog?: number;
  /** For an agent that sets its own windows, where a catalog would mislead. */
  assumed?: number;
  /** Taken off both the tokens and the window before the agent computes its percentage. */
  offset?: number;
  /** The sizes to try when usage disproves the window. */
  sizes?: number[];
  /** The share of the model's true window that the agent calls its window. */
  usableShare?: number;
  /** What the agent's percentage is of, given the window that it reported. */
  basisOf?(reported: number): number;
  compactsAt?(window: number): number | undefined;
}

export interface Window {
  tokens: number;
  source:
    | "your setting"
    | "reported by the agent"
    | "the agent’s settings"
    | "known for this model"
    | "model catalog"
    | "assumed"
    | "inferred from usage";
}

export const ASSUMED_WINDOW = 200_000;
const USUAL_SIZES = [128_000, 200_000, 272_000, 400_000, 1_000_000, 2_000_000];

export function resolveWindow(rules: WindowRules, known: { setting: number; reported?: number; peak: number }): Window {
  const { setting, reported, peak } = known;
  const choices: [number | undefined, Window["source"]][] = [
    [setting, "your setting"],
    [reported && (rules.basisOf?.(reported) ?? reported), "reported by the agent"],
    [rules.configured, "the agent’s settings"],
    [rules.listed, "known for this model"],
    [rules.catalog, "model catalog"],
  ];
  const [tokens = rules.assumed ?? ASSUMED_WINDOW, source = "assumed"] = choices.find(([size]) => size) ?? [];
  if (peak * (rules.usableShare ?? 1) <= tokens) return { tokens, source };
  return { tokens: (rules.sizes ?? USUAL_SIZES).find((size) => size >= peak) ?? peak, source: "inferred from usage" };
}
