/** One write of a demo, at its moment in the story. */
export type DemoBeat = { time: number; path: string } & ({ append: string } | { replace: string });

export interface Demo {
  project: string;
  /** Beats before this time are history, and are written at once. */
  start: number;
  beats: DemoBeat[];
}
