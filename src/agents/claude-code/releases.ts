// When Claude Code changed its windows. `npm run try-agents` runs the releases on either side of most changes.
// The others are from its changelog, or lie just after the last release seen without them.

const FIRST_RELEASE = {
  /** It had kept 32K for a reply. */
  smallerReserve: "2.1.21",
  /** For Opus 4.7 and later models. */
  largeByDefault: "2.1.117",
  /** With no window set for it, it compacts only once the API refuses a prompt as too long. */
  compactsWhenRefused: "2.1.153",
  thirdPartyWindowVariable: "2.1.193",
  bufferInStandardWindow: "2.1.223",
  wholeWindowForSonnet5: "2.1.247",
  bufferInLargeWindow: "2.1.260",
  largeThroughAnyProvider: "2.1.285",
  settingsByModel: "2.1.288",
  largeForUnknownModels: "2.1.323",
  defaultCompactWindow: "2.1.339",
  /** The status line's percentage had been of the model's window. */
  percentOfCompactWindow: "2.1.339",
};

export type Has = (change: keyof typeof FIRST_RELEASE) => boolean;

const order = (version: string): number =>
  version.split(".", 3).reduce((total, part) => total * 10_000 + Number.parseInt(part, 10), 0);

/** A release that is unknown is taken for the latest. */
export const changesIn =
  (version = ""): Has =>
  (change) =>
    !(order(version) < order(FIRST_RELEASE[change]));
