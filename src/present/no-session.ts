// What a window says while it has no session to show.

import { fileName, listed } from "../core/text";
import type { Line } from "./sections";

/** Where Leeway looked for sessions. */
export interface Search {
  machine: string;
  workspace: string[];
  places: { agent: string; path: string; exists: boolean }[];
}

export interface NoSessionView {
  next: string;
  found: string;
  places: Line[];
}

export function noSessionView({ machine, workspace, places }: Search): NoSessionView {
  return {
    next: workspace.length
      ? `Prompt a coding agent in ${listed(workspace.map(fileName))}, and its session appears here by itself.`
      : "Open the folder that your agent works in, and its session appears here by itself.",
    found: `Leeway reads the agents’ files on ${machine}.`,
    places: places.map(({ agent, path, exists }) => ({ label: agent, text: `${path}${exists ? "" : " (not there)"}` })),
  };
}
