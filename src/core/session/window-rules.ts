import type { Sample } from "./gauge";
import type { Sighting } from "./sightings";

/** What an agent knows about the window of one session's model. */
export interface WindowRules {
  /** What the agent's own percentage points to, where that is none of the windows below. */
  inferred?: Sample;
  /** From the agent's own settings. */
  configured?: number;
  /** When those settings last changed. What the session held before then disproves nothing. */
  configuredAt?: number;
  /** The share by which one request can pass a window that is only the agent's point for compacting. */
  overshoot?: number;
  /** From the agent's own catalog, or the reader's table of models. */
  listed?: number;
  catalog?: number;
  /** For an agent that sets its own windows, where a catalog would mislead. */
  assumed?: number;
  /** A window that the user may have chosen, though neither the log nor the settings would show it. */
  larger?: number;
  /** Whether what another session showed bears on this one. It does, unless this says otherwise. */
  heeds?(sighting: Sighting): boolean;
  /** What recent sessions with this model showed, the oldest first. */
  recent?: Sighting[];
  /** Taken off both the tokens and the window before the agent computes its percentage. */
  offset?: number;
  /** The sizes that this agent's windows come in, to try when usage disproves one. */
  sizes?: number[];
  /** The share of the model's true window that the agent calls its window. */
  usableShare?: number;
  /** What the agent's percentage is of, given the window that it reported. Nothing if that report does not tell. */
  basisOf?(reported: number): number | undefined;
  compactsAt?(window: number): number | undefined;
}
