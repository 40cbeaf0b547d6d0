// How the way a model was served changes its price, as of 2027-01-04.

import { type ModelId, parseModelId, withoutDate } from "./model-id";

/** An empty or absent field is unknown, or the usual. */
export interface Service {
  model: string;
  provider?: string;
  tier?: string;
  region?: string;
}

/** The first row that fits a model holds. */
type Factors = [model: RegExp, factor: number][];

const GPT_PRIORITY: Factors = [
  [/^gpt-5\.5$/, 2.5],
  [/^gpt-5-mini$/, 1.8],
  [/^gpt-4\.1(-mini)?$/, 1.75],
  [/^gpt-[56](?!.*-(pro|nano)$)/, 2],
];
const USUAL: Factors = [[/^/, 1]];

const TIERS = new Map<string, Factors>([
  ["", USUAL],
  ["auto", USUAL],
  ["default", USUAL],
  ["standard", USUAL],
  ["fast", [[/^claude-opus-4-[67]$/, 6], [/^claude-(opus-4-8|opus-5(-[56])?|fable-5-2)$/, 2], ...GPT_PRIORITY]],
  // Anthropic's priority tier is capacity bought ahead, with no list price of its own.
  ["priority", [[/^claude-/, 1], ...GPT_PRIORITY]],
  ["flex", [[/^(gpt-|o\d)/, 0.5]]],
  ["batch", [[/^(claude-|gpt-|o\d)/, 0.5]]],
]);

/** Keeping a request in one region has cost a tenth more since Claude 4.5. */
const REGIONAL: Factors = [[/^claude-(3|[a-z]+-4(-[01])?$)/, 1], [/^claude-/, 1.1], ...USUAL];
/** AWS GovCloud has rates of its own, which Leeway does not have. */
const UNLISTED_REGION = "us-gov";

const LOCAL_RUNNER = /^(ollama|lm[-_ ]?studio|llama[-_.]?(cpp|server|swap)|vllm|sglang|o?mlx|local(ai|host)?|oss)$/i;
/** These price all that they serve, and give some models away under names that do not say so. */
const GIVING_PROVIDER = /^(opencode|cline|roo|kilo(code)?)$/i;
/** Where OpenRouter lists models that are free while they are tried out. */
const TRIAL_ROUTE = /^(openrouter|stealth)$/;

/** OpenAI has one rate for all its models, which the catalog leaves out of some. Dollars for a thousand. */
export const searchRateOf = (model: string): number | undefined =>
  /^(gpt-|o\d|codex-)/.test(parseModelId(model).name) ? 10 : undefined;

function isFree({ name, route = "" }: ModelId, provider: string): boolean {
  if (/[:-]free$/.test(name)) return true;
  // Ollama also passes requests on to its own cloud.
  return (LOCAL_RUNNER.test(provider) || LOCAL_RUNNER.test(route)) && !/[:-]cloud$/.test(name);
}

/** Whether an agent's cost of zero is a price. Elsewhere it stands for a subscription, or for a price that it lacks. */
export function givesModelsAway({ model, provider = "" }: Service): boolean {
  const { route = "", name } = parseModelId(model);
  return GIVING_PROVIDER.test(provider) || (TRIAL_ROUTE.test(route) && name !== "auto");
}

/** How a model's other rates compare with its standard one. No agent works in batches. */
export function otherRatesOf(model: string): "higher" | "higher-or-lower" | undefined {
  const standard = rateFactor({ model }) ?? 0;
  const services = [{ tier: "fast" }, { tier: "priority" }, { tier: "flex" }, { region: "us" }];
  const others = services.flatMap((service) => rateFactor({ model, ...service }) ?? []);
  if (others.some((factor) => factor < standard)) return "higher-or-lower";
  return others.some((factor) => factor > standard) ? "higher" : undefined;
}

/** What the standard rates are multiplied by: 0 for a free or local model, and nothing where it is not known. */
export function rateFactor({ model, provider = "", tier, region }: Service): number | undefined {
  const id = parseModelId(model);
  if (isFree(id, provider)) return 0;
  const name = withoutDate(id.name);
  const factorIn = (factors: Factors = []): number | undefined => factors.find(([fits]) => fits.test(name))?.[1];
  const place = region || id.region;
  const forTier = factorIn(TIERS.get(id.isFast ? "fast" : (tier ?? "")));
  const forRegion = place === UNLISTED_REGION ? undefined : factorIn(place ? REGIONAL : USUAL);
  return forTier && forRegion && forTier * forRegion;
}
