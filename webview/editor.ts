// The page's only link to the editor.

import { connect } from "../src/api/editor/rpc";
import type { PageApi, PageEvents, Tab, ViewCommand } from "../src/api/editor/view-protocol";
import type { HistoryQuestion } from "../src/core/usage/history-question";

/** Only navigation is kept. The data belongs to the extension. */
interface Navigation {
  tab: Tab;
  why: boolean;
  waves: boolean;
  stepOrder: "latest" | "largest" | "tips";
  stepPages: number;
  /** In the list of steps. */
  openRows: string[];
  alerts: boolean;
  allRoutes: boolean;
  history: Partial<HistoryQuestion>;
}

declare function acquireVsCodeApi(): {
  postMessage(message: unknown): void;
  getState(): Navigation | undefined;
  setState(state: Navigation): void;
};

const frame = acquireVsCodeApi();

export const navigation: Navigation = {
  tab: "context",
  why: false,
  waves: false,
  stepOrder: "latest",
  stepPages: 1,
  openRows: [],
  alerts: false,
  allRoutes: false,
  history: {},
  ...frame.getState(),
};

export const CHANGED = "leeway-changed";

export function navigate(change: Partial<Navigation>): void {
  frame.setState(Object.assign(navigation, change));
  window.dispatchEvent(new Event(CHANGED));
}

/** Set by the page before it says that it is ready. */
export const listeners = {} as PageEvents;

export const editor = connect<PageApi, PageEvents>(
  {
    postMessage: (message) => frame.postMessage(message),
    on: (_, listener) => window.addEventListener("message", ({ data }) => listener(data)),
  },
  listeners,
);

export const command = (name: ViewCommand) => (): void => void editor.run(name);

/** Gives the latest answer, and asks again whenever `version` changes. The page is redrawn when an answer comes. */
export function asking<Answer, Version = unknown>(
  ask: (version: Version) => Promise<Answer>,
): (version: Version) => Answer | undefined {
  let answer: Answer | undefined;
  let askedFor: unknown;
  const renew = async (version: Version): Promise<void> => {
    askedFor = version;
    const latest = await ask(version);
    if (version !== askedFor) return;
    answer = latest;
    window.dispatchEvent(new Event(CHANGED));
  };
  return (version) => {
    // If the engine is restarting, its next snapshot brings another version.
    if (version !== askedFor) renew(version).catch(() => {});
    return answer;
  };
}
