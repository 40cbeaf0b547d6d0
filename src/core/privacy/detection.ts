/** Strong evidence may hold a call and be stated as a fact. Weak evidence is only reason enough to redact. */
export type Evidence = "strong" | "weak";

export interface Detection {
  kind: string;
  class: "secret" | "personal";
  evidence: Evidence;
  start: number;
  end: number;
}

export const isSecret = (detection: Pick<Detection, "class">): boolean => detection.class === "secret";
export const isStrong = ({ evidence }: Detection): boolean => evidence === "strong";
export const isStrongSecret = (detection: Detection): boolean => isSecret(detection) && isStrong(detection);
