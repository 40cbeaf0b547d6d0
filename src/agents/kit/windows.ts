import { ASSUMED_WINDOW } from "../../core/context/window";
import { familyOf } from "../../core/estimate/family";

/** Catalogs give older Claude models the million tokens that only a beta header unlocks. */
export const usualWindow = (model: string): number | undefined =>
  familyOf(model) === "claude" && !/4[-.]6/.test(model) ? ASSUMED_WINDOW : undefined;
