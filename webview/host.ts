// The page's only link to the editor.
import type { FromView, Tab, ViewCommand } from "../src/api/view-protocol";

/** Only navigation is kept. The data belongs to the extension. */
export interface Navigation {
  tab: Tab;
  why: boolean;
  waves: boolean;
  /** The last step on the page, or null to follow the newest. */
  lastStep: number | null;
  savingsOnly: boolean;
  allRoutes: boolean;
  period: "day" | "week";
  split: "agent" | "project" | "model";
}

declare function acquireVsCodeApi(): {
  postMessage(message: FromView): void;
  getState(): Navigation | undefined;
  setState(state: Navigation): void;
};

const editor = acquireVsCodeApi();

export const navigation: Navigation = {
  tab: "steps",
  why: false,
  waves: false,
  lastStep: null,
  savingsOnly: false,
  allRoutes: false,
  period: "day",
  split: "project",
  ...editor.getState(),
};

export const NAVIGATED = "leeway-navigated";

export function navigate(change: Partial<Navigation>): void {
  editor.setState(Object.assign(navigation, change));
  window.dispatchEvent(new Event(NAVIGATED));
}

export const send = (message: FromView): void => editor.postMessage(message);

export const command = (name: ViewCommand) => (): void => send({ type: "command", name });
