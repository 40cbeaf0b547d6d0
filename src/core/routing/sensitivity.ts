import { higherClass, type Sensitivity } from "../dispatch/vocabulary";
import { type Detection, isSecret } from "../privacy/detection";

/** The higher of the declared class and what was detected. */
export function classOf(detected: Pick<Detection, "class">[], declared?: Sensitivity): Sensitivity | undefined {
  if (detected.some(isSecret)) return "RESTRICTED";
  return detected.length ? higherClass("CONFIDENTIAL", declared ?? "PUBLIC") : declared;
}
