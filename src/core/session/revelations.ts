// What a connected agent has revealed of how it was started, which neither its log nor its settings show.
import type { EventBody, EventOf } from "../events";

export interface Revelations {
  variables?: EventOf<"variables">;
  windowRange?: EventOf<"window-range">;
}

/** A range is recorded again only when it is this much narrower, which takes a dozen lines for a whole session. */
const NARROWER = 0.75;

/** A range holds for one run of the agent and one model. */
export function inForce({ variables, windowRange }: Revelations, modelChangedAt: number): Revelations {
  const since = Math.max(variables?.time ?? 0, modelChangedAt);
  return { variables, windowRange: windowRange && windowRange.time >= since ? windowRange : undefined };
}

/** The events, without those that reveal nothing new. */
export function withoutKnown(events: EventBody[], { variables, windowRange: known }: Revelations): EventBody[] {
  const isNewRun = events.some(
    (event) => event.kind === "variables" && JSON.stringify(event.values) !== JSON.stringify(variables?.values),
  );
  return events.filter((event) => {
    if (event.kind === "variables") return isNewRun;
    if (event.kind !== "window-range" || !known || isNewRun) return true;
    const isElsewhere = event.whole !== known.whole || event.most < known.least || event.least > known.most;
    return isElsewhere || event.most - event.least < NARROWER * (known.most - known.least);
  });
}
