import { existsSync } from "node:fs";
import { resolve } from "node:path";

/** Public sessions and token counts are other people's data, so they are kept beside the checkout, not in it. */
const SHARED = resolve(process.env.LEEWAY_SHARED ?? "../shared");
export const hasSharedData = existsSync(resolve(SHARED, "data"));

export function sharedPath(...parts: string[]): string {
  if (!hasSharedData) throw new Error(`This needs the reference data, which is not in ${SHARED}. Set LEEWAY_SHARED.`);
  return resolve(SHARED, ...parts);
}
