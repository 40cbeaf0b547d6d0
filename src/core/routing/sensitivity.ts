import type { Detection } from "../privacy/patterns";
import { higherClass, type Sensitivity } from "./vocabulary";

/** The higher of the declared class and what was detected. */
export function classOf(detected: Pick<Detection, "class">[], declared?: Sensitivity): Sensitivity | undefined {
  if (detected.some((detection) => detection.class === "secret")) return "RESTRICTED";
  return detected.length ? higherClass("CONFIDENTIAL", declared ?? "PUBLIC") : declared;
}
