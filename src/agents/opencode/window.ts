// OpenCode's percentage is of a model's `limit.context`. Its two product lines compact at different points.
import { join } from "node:path";
import type { WindowRules } from "../../core/session/window-rules";
import type { HomeFolder, SessionFacts } from "../kit/agent";
import { amount, count, entries, type Json, list, text } from "../kit/json";
import { projectFolders } from "../kit/project-folders";
import { CHATGPT_WINDOW, claudeWindow, gptVersion } from "../kit/windows";
import { configurations } from "./settings";
import { V2 } from "./tables";

interface Limit {
  context: number;
  /** These two are 0 where none is given. */
  input: number;
  output: number;
}

/** GPT-5 and later take this much less input than their window. */
const GPT_OUTPUT = 128_000;
const RESERVE_IN_V1 = { forOutput: 32_000, belowInput: 20_000 };
const BUFFER_IN_V2 = { share: 0.15, least: 16_000 };
/** Version 2 gives it to a model that the user defined without limits. */
const CUSTOM_WINDOW = 200_000;

export function windowRules(facts: SessionFacts, home: HomeFolder): WindowRules {
  const { model, provider, cwd, version } = facts;
  const isV2 = version === V2.version;
  const settings = configurations(home, projectFolders(home, cwd));
  const ofProvider = (providers: Json | undefined): Json[] =>
    entries(providers).flatMap(([id, each]) => (!provider || id === provider ? [each] : []));
  const limitsIn = (providers: Json[]): Json[] => list(providers.map(({ models }) => models?.[model]?.limit));

  const ownProviders = settings.flatMap((each) => [...ofProvider(each.providers), ...ofProvider(each.provider)]);
  const own = limitOf(limitsIn(ownProviders));
  const fetched = provider ? limitsIn(ofProvider(home.json(catalogFile(home)))) : [];
  const limit = limitOf([...limitsIn(ownProviders), ...fetched]);
  const compaction = list(settings.map((each) => each.compaction));
  const pointAt = (each: Limit): number | undefined =>
    isV2 ? pointInV2(each, compaction) : pointInV1(each, compaction, home);
  /** The other limits go with one size of window, so they say nothing of another. */
  const compactingAt = (known: Limit) => (window: number) => (window === known.context ? pointAt(known) : undefined);

  if (own.context) return { configured: own.context, compactsAt: compactingAt(limit) };
  const signedIn = signedInLimit(facts, isV2);
  if (signedIn) return { assumed: signedIn.context, compactsAt: compactingAt(signedIn) };
  if (limit.context) return { listed: limit.context, compactsAt: compactingAt(limit) };
  if (isV2 && ownProviders.some((each) => each.package ?? each.npm))
    return { assumed: CUSTOM_WINDOW, compactsAt: compactingAt({ ...limit, context: CUSTOM_WINDOW }) };

  // With no catalog of OpenCode's at hand, only the makers' own limits are known.
  const listed = claudeWindow(model, "api-default");
  const isFromMaker = listed ? !provider || provider === "anthropic" : provider === "openai" && gptVersion(model) >= 5;
  const usualLimit = (context: number): Limit =>
    listed || context <= GPT_OUTPUT ? { ...limit, context } : withGptOutput(context - GPT_OUTPUT);
  return isFromMaker ? { listed, compactsAt: (window) => pointAt(usualLimit(window)) } : { assumed: listed };
}

/** Each figure comes from the first that gives it. */
function limitOf(limits: Json[]): Limit {
  const figure = (name: keyof Limit): number => limits.map((each) => count(each[name])).find(Boolean) ?? 0;
  return { context: figure("context"), input: figure("input"), output: figure("output") };
}

const withGptOutput = (input: number): Limit => ({ context: input + GPT_OUTPUT, input, output: GPT_OUTPUT });

/** A ChatGPT sign-in gives less than the API. Only the credentials name it, but under it OpenCode logs no cost. */
function signedInLimit({ model, provider, isBilled }: SessionFacts, isV2: boolean): Limit | undefined {
  const version = gptVersion(model);
  if (provider !== "openai" || isBilled || version < (isV2 ? 5.4 : 5.5)) return undefined;
  return withGptOutput(isV2 && version >= 6.1 ? CHATGPT_WINDOW.large : CHATGPT_WINDOW.standard);
}

const firstGiven = (values: unknown[]): unknown => values.find((value) => value !== undefined);

const isTurnedOff = (compaction: Json[]): boolean => firstGiven(compaction.map(({ auto }) => auto)) === false;

function pointInV1({ context, input, output }: Limit, compaction: Json[], { env }: HomeFolder): number | undefined {
  if (isTurnedOff(compaction) || /^(1|true)$/i.test(env.OPENCODE_DISABLE_AUTOCOMPACT ?? "")) return undefined;
  const mostOutput = count(env.OPENCODE_EXPERIMENTAL_OUTPUT_TOKEN_MAX) || RESERVE_IN_V1.forOutput;
  const reply = Math.min(output || mostOutput, mostOutput);
  const reserved = firstGiven(compaction.map((each) => each.reserved)) ?? Math.min(reply, RESERVE_IN_V1.belowInput);
  return input ? input - count(reserved) : context - reply;
}

function pointInV2({ context, input }: Limit, compaction: Json[]): number | undefined {
  if (isTurnedOff(compaction)) return undefined;
  const usable = Math.min(context, input || context);
  const chosen = firstGiven(compaction.map(({ buffer, reserved }) => buffer ?? reserved));
  const percent = /^([\d.]+)%$/.exec(text(chosen))?.[1];
  const buffer = percent ? Math.round((usable * amount(percent)) / 100) : count(chosen);
  if (chosen !== undefined && buffer < usable) return usable - buffer;
  const { share, least } = BUFFER_IN_V2;
  return usable - Math.max(Math.floor(usable * share), usable >= 2 * least ? least : 0);
}

const catalogFile = ({ env, path }: HomeFolder): string =>
  env.OPENCODE_MODELS_PATH || join(env.XDG_CACHE_HOME || join(path, ".cache"), "opencode/models.json");
