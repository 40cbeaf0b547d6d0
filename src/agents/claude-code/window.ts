// Claude Code has two sizes: the model's window, and the auto-compact window that its percentages are of.

import type { Sighting } from "../../core/session/sightings";
import type { WindowRules } from "../../core/session/window-rules";
import type { HomeFolder, SessionFacts } from "../kit/agent";
import { amount, count, entries, type Json, text } from "../kit/json";
import { CLAUDE_WINDOW, claudeWindow } from "../kit/windows";
import { isClaude, isMarkedLarge, plainId } from "./model-id";
import { changesIn, type Has } from "./releases";
import { unexpectedWindow } from "./revealed";
import { readSettings, type Settings } from "./settings";

const { standard: STANDARD, large: LARGE } = CLAUDE_WINDOW;
const COMPACT_WINDOW = { least: 100_000, byDefault: 400_000, earlySonnet5: 967_000 };
/** It keeps room for a reply, and compacts this margin before the rest is full. */
const RESERVE = { usual: 20_000, earlier: 32_000, margin: 13_000 };
const OVERSHOOT = 0.1;
const CLOUDS = ["BEDROCK", "VERTEX", "FOUNDRY"];

interface Setup {
  id: string;
  /** Whether the model has a million tokens by default, only when asked with `[1m]`, never, or is another maker's. */
  kind: "large" | "optional" | "standard" | "foreign";
  isMarked: boolean;
  has: Has;
  settings: Settings;
}

export function windowRules(facts: SessionFacts, home: HomeFolder): WindowRules {
  const { model, cwd, isAsRequested, catalog } = facts;
  const setup = setupOf(facts, home);
  const { kind, isMarked, settings } = setup;

  const ownWindow = windowInVariables(setup);
  const whole = ownWindow ?? usualWindow(setup);
  const { size: compactWindow, source } = compactWindowOf(setup, facts);
  const basisOf = (size: number): number => Math.min(size, compactWindow ?? size);
  const window = basisOf(whole);
  const isChosen = source === "settings" || source === "percentage";
  /** A flag, or a variable of the agent's shell, can lift it unseen. */
  const isUnsureDefault = source === "default" && window === COMPACT_WINDOW.byDefault;
  /** Claude Code knows nothing of another maker's model. */
  const isGuess = kind === "foreign" && !isMarked && !ownWindow;

  const mayBeMarked = !ownWindow && !isAsRequested && (kind === "optional" || kind === "large");
  const largerIfMarked = mayBeMarked && basisOf(LARGE) > window ? basisOf(LARGE) : undefined;
  const larger = isUnsureDefault ? LARGE : largerIfMarked;
  const isFromSettings = source === "settings" && window === compactWindow;
  const isMarkedInSettings = isMarked && !isMarkedLarge(model) && window > STANDARD && kind !== "large";
  const restsOnOwnSettings = ({ project, tokens }: Sighting): boolean =>
    tokens > window && project !== cwd && Boolean(project && windowRules({ ...facts, cwd: project }, home).configured);

  const rules: WindowRules = {
    inferred: source === "percentage" ? { tokens: compactWindow, time: facts.windowRange?.time ?? 0 } : undefined,
    configured: ownWindow || isFromSettings || isMarkedInSettings ? window : undefined,
    configuredAt: isFromSettings ? settings.changedAt() : undefined,
    overshoot: window < whole ? OVERSHOOT : undefined,
    listed: model && (!isGuess || catalog) ? window : undefined,
    assumed: window,
    larger,
    // A release from before the default says nothing of what lifts it.
    heeds: (other) =>
      (window === COMPACT_WINDOW.byDefault
        ? Boolean(other.version) && changesIn(other.version)("defaultCompactWindow")
        : Boolean(larger) || kind === "foreign") && !restsOnOwnSettings(other),
    sizes: [...new Set([STANDARD, Math.max(STANDARD, basisOf(LARGE)), LARGE])],
    // Hooks report the model's window, and `/context` the one that the percentage is of.
    basisOf(reported) {
      if (reported === whole && (isUnsureDefault || (isGuess && !catalog))) return undefined;
      return isUnsureDefault ? reported : basisOf(reported);
    },
    compactsAt: (size) => (settings.compactsByItself ? compactionPoint(size, isChosen, setup) : undefined),
  };
  return isGuess && catalog && catalog < window ? endingAt(catalog, window, rules) : rules;
}

/** For a model that is full before Claude Code, which has guessed too high, would compact. */
const endingAt = (catalog: number, guess: number, { heeds, sizes, compactsAt }: WindowRules): WindowRules => ({
  heeds,
  sizes,
  basisOf: (reported) => (reported < catalog ? reported : undefined),
  compactsAt: (size) => (size < guess ? undefined : compactsAt?.(size)),
});

function setupOf(facts: SessionFacts, home: HomeFolder): Setup {
  const { model, version, isAsRequested } = facts;
  const settings = readSettings(home, facts);
  const id = plainId(model);
  const kind = kindOf(id);
  const isMarked = isMarkedLarge(model) || (!isAsRequested && kind !== "standard" && settingsAskForLarge(id, settings));
  return { id, kind, isMarked, has: changesIn(version), settings };
}

type CompactWindow =
  { source: "settings" | "percentage"; size: number } | { source: "default" | "confirmed-default"; size?: number };

/** The status line's percentage shows what a flag, or settings that are in no file, have made of it. */
function compactWindowOf(setup: Setup, { windowRange }: SessionFacts): CompactWindow {
  const chosen = setup.settings.compactsByItself ? chosenCompactWindow(setup) : undefined;
  const size = chosen ?? defaultCompactWindow(setup);
  const range = setup.has("percentOfCompactWindow") ? windowRange : undefined;
  const unexpected = range && unexpectedWindow(range, size);
  if (unexpected) return { source: "percentage", size: unexpected };
  return chosen ? { source: "settings", size: chosen } : { source: range ? "confirmed-default" : "default", size };
}

function kindOf(id: string): Setup["kind"] {
  if (!id) return "standard";
  if (!isClaude(id)) return "foreign";
  if (claudeWindow(id, "opt-in") === LARGE) return "large";
  return /sonnet-4|opus-4-6/.test(id) ? "optional" : "standard";
}

/** Older releases do not log the mark. The `model` setting has it, or the variable that gives an alias its model. */
function settingsAskForLarge(id: string, { levels, variable }: Settings): boolean {
  const asked =
    variable("ANTHROPIC_MODEL") ||
    (levels
      .flat()
      .map(({ model }) => text(model))
      .find(Boolean) ??
      "");
  const family = /opus|sonnet|haiku|fable/.exec(id)?.[0];
  const aliases = family ? [family] : ["opus", "sonnet"];
  const pinned = aliases.map((alias) => variable(`ANTHROPIC_DEFAULT_${alias.toUpperCase()}_MODEL`));
  const isThisModel = (other: string): boolean => plainId(other) === id;
  if (isThisModel(asked)) return isMarkedLarge(asked);
  const isItsAlias = plainId(asked) === family || (plainId(asked) === "opusplan" && /opus|sonnet/.test(id));
  return (isItsAlias && isMarkedLarge(asked)) || pinned.some((each) => isThisModel(each) && isMarkedLarge(each));
}

function windowInVariables({ kind, isMarked, has, settings: { variable, isOn } }: Setup): number | undefined {
  const most = count(variable("CLAUDE_CODE_MAX_CONTEXT_TOKENS"));
  const isLargeOff = isOn("CLAUDE_CODE_DISABLE_1M_CONTEXT");
  const isForThirdParty = kind === "foreign" && (!isMarked || isLargeOff) && has("thirdPartyWindowVariable");
  if (most && (isOn("DISABLE_COMPACT") || isForThirdParty)) return most;
  return isLargeOff ? STANDARD : undefined;
}

function usualWindow(setup: Setup): number {
  const { kind, isMarked, has } = setup;
  if (isMarked || (kind === "foreign" && has("largeForUnknownModels"))) return LARGE;
  return kind === "large" && has("largeByDefault") && providerAllowsLarge(setup) ? LARGE : STANDARD;
}

function providerAllowsLarge({ id, has, settings: { variable, isOn } }: Setup): boolean {
  if (has("largeThroughAnyProvider")) return true;
  if (CLOUDS.some((cloud) => isOn(`CLAUDE_CODE_USE_${cloud}`))) return id.includes("sonnet");
  const isDirect = /^$|^https?:\/\/api\.anthropic\.com(\/|$)/.test(variable("ANTHROPIC_BASE_URL"));
  return isDirect || isOn("_CLAUDE_CODE_ASSUME_FIRST_PARTY_BASE_URL");
}

function chosenCompactWindow({ id, has, settings: { levels, variable } }: Setup): number | undefined {
  const [, digits, unit = ""] = /^(\d+)([km])?/i.exec(variable("CLAUDE_CODE_AUTO_COMPACT_WINDOW")) ?? [];
  const inVariable = amount(digits) * ({ k: 1e3, m: 1e6 }[unit.toLowerCase()] ?? 1);
  if (inVariable) return Math.min(LARGE, Math.max(COMPACT_WINDOW.least, inVariable));

  const forModel = (file: Json): unknown[] =>
    entries(has("settingsByModel") ? file.modelSettings : undefined)
      .filter(([name]) => plainId(name) === id)
      .map(([, { autoCompactWindow }]) => autoCompactWindow);
  const isValid = (value: unknown): boolean =>
    value === "auto" || (count(value) >= COMPACT_WINDOW.least && count(value) <= LARGE);
  const values = levels.flatMap((files) => [
    ...files.flatMap(forModel),
    ...files.map((file) => file.autoCompactWindow),
  ]);
  return count(values.find(isValid)) || undefined;
}

function earlyShare({ variable }: Settings): number | undefined {
  const percent = amount(variable("CLAUDE_AUTOCOMPACT_PCT_OVERRIDE"));
  return percent > 0 && percent <= 100 ? percent / 100 : undefined;
}

function defaultCompactWindow({ id, kind, has, settings }: Setup): number | undefined {
  if (kind !== "large" || !settings.compactsByItself) return undefined;
  if (id === "claude-sonnet-5" && !has("wholeWindowForSonnet5")) return COMPACT_WINDOW.earlySonnet5;
  return has("defaultCompactWindow") && !earlyShare(settings) ? COMPACT_WINDOW.byDefault : undefined;
}

function compactionPoint(window: number, isChosen: boolean, setup: Setup): number {
  const { has, settings } = setup;
  const mostReserved = has("smallerReserve") ? RESERVE.usual : RESERVE.earlier;
  const usable =
    window - Math.min(count(settings.variable("CLAUDE_CODE_MAX_OUTPUT_TOKENS")) || mostReserved, mostReserved);
  const share = earlyShare(settings);
  if (share) return Math.min(usable * share, usable - RESERVE.margin);
  return isChosen || keepsBuffer(window, setup) ? usable - RESERVE.margin : window;
}

function keepsBuffer(window: number, { id, kind, isMarked, has }: Setup): boolean {
  if (!has("compactsWhenRefused") || id === "claude-sonnet-5") return true;
  if (kind === "foreign") return !isMarked && has("bufferInStandardWindow");
  if (kind === "large") return has(window > STANDARD ? "bufferInLargeWindow" : "bufferInStandardWindow");
  return window <= STANDARD && id.endsWith("4-6");
}
