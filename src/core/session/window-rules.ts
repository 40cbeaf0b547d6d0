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
