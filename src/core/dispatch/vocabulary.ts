/** Both lists rise. */
export const TIERS = ["light", "standard", "deep", "critical"] as const;
export const SENSITIVITIES = ["PUBLIC", "INTERNAL", "CONFIDENTIAL", "RESTRICTED"] as const;
export const MODES = ["EXPLICIT", "PRESET", "INHERIT_ONLY"] as const;

export type Tier = (typeof TIERS)[number];
export type Sensitivity = (typeof SENSITIVITIES)[number];
export type Mode = (typeof MODES)[number];

export interface Candidate {
  id: string;
  tier?: Tier;
  clearance?: Sensitivity;
  preset?: string;
  effort?: string;
}

/** What a named agent definition binds. */
export interface Preset {
  name: string;
  model?: string;
  effort?: string;
  /** It has no tool that changes a file. */
  readOnly?: boolean;
  changedAt: number;
}

export const strength = (tier: Tier): number => TIERS.indexOf(tier);

export const higherClass = (a: Sensitivity, b: Sensitivity): Sensitivity =>
  SENSITIVITIES.indexOf(a) >= SENSITIVITIES.indexOf(b) ? a : b;

export function isCleared({ clearance = "INTERNAL" }: Pick<Candidate, "clearance">, data: Sensitivity): boolean {
  return data !== "RESTRICTED" && higherClass(clearance, data) === clearance;
}

/** The model itself, without provider, date, window or thinking level. */
const bareId = (model: string): string =>
  model
    .toLowerCase()
    .replace(/^.*\/|^(\w+\.)?anthropic\.|\[[^[]*\]$|:\w+$/g, "")
    .replace(/[-@](\d{8}|\d{4}-\d\d-\d\d|latest)(-v\d)?$/, "");

/** Whether `actual` is the model that `requested` names, by id or by a one-word alias such as "haiku". */
export function isSameModel(requested: string, actual: string): boolean {
  const [wanted, got] = [bareId(requested), bareId(actual)];
  return wanted === got || (/^[a-z]+$/.test(wanted) && got.split("-").includes(wanted));
}
