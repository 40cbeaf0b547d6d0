// The one schema of settings. The manifest is generated from it, and the command line reads the same values.
import * as z from "zod/mini";
import { type Candidate, SENSITIVITIES, TIERS } from "../dispatch/vocabulary";
import type { OwnPrice } from "../pricing/own-prices";

const whole = (least: number): z.ZodMiniInt => z.int().check(z.gte(least));

export const candidateSchema = (): z.ZodMiniType<Candidate> & { shape: object } =>
  z.strictObject({
    id: z.string().check(z.minLength(1)),
    tier: z.optional(z.enum(TIERS)),
    clearance: z.optional(z.enum(SENSITIVITIES)),
    preset: z.optional(z.string()),
    effort: z.optional(z.string()),
  });

function ownPriceSchema(): z.ZodMiniType<OwnPrice> {
  const rate = z.number().check(z.gte(0), z.lte(1_000_000));
  return z.strictObject({
    model: z.string().check(z.minLength(1)),
    input: rate,
    output: rate,
    cacheRead: z.optional(rate),
    cacheWrite: z.optional(rate),
    longCacheWrite: z.optional(rate),
  });
}

export interface Setting<Value> {
  /** Built on demand, since most calls of the command line have no value to check. */
  schema(): z.ZodMiniType<Value>;
  default: Value;
  description: string;
  /** A workspace cannot set it, so a cloned repository cannot redirect reads and writes or clear a model. */
  machine?: boolean;
  /** It holds for the user as a whole, in every window. */
  global?: boolean;
}

const setting = <Value>(
  schema: () => z.ZodMiniType<Value>,
  rest: Omit<Setting<NoInfer<Value>>, "schema">,
): Setting<Value> => ({ schema, ...rest });

const ownLimit = (period: string): Setting<number> =>
  setting(() => whole(0), {
    default: 0,
    description: `Your own limit for ${period}, in tokens: input, cache writes and output across all agents. 0 means none.`,
    global: true,
  });

const mark = (percent: number, description: string): Setting<number> =>
  setting(() => whole(1).check(z.lte(100)), { default: percent, description, global: true });

const notification = (description: string, on = true): Setting<boolean> =>
  setting(() => z.boolean(), { default: on, description });

export const SETTINGS = {
  "budget.fiveHours": ownLimit("any five hours"),
  "budget.daily": ownLimit("a day"),
  "budget.weekly": ownLimit("a week from Monday"),
  contextWindow: setting(() => whole(0), {
    default: 0,
    description: "The context window in tokens, for when Leeway has it wrong. 0 finds it from the agent and the model.",
  }),
  "marks.caution": mark(40, "The percentage of the context window from which Leeway advises caution."),
  "marks.newSession": mark(65, "The percentage of the context window above which the next task needs a new session."),
  "marks.stop": mark(85, "The percentage of the context window above which Leeway says to compact or start afresh."),
  contextCeiling: setting(() => whole(0), {
    default: 0,
    description:
      "Advise compacting or starting afresh above this many tokens, however large the window. Answers get worse in a very long context. 0 means no ceiling.",
    global: true,
  }),
  holdColdPrompts: setting(() => z.boolean(), {
    default: false,
    description:
      "In a connected agent, hold a prompt back once when the cache has expired and starting afresh is cheaper. Sending it again lets it through.",
    global: true,
  }),
  alertInterval: setting(() => whole(1), {
    default: 10_000,
    description:
      "Raise an alert each time a session has processed this many more tokens. A prompt such as “alert every 5k tokens” overrides it for that session.",
  }),
  waveSize: setting(() => whole(1), { default: 5, description: "The most tasks to run in parallel in one wave." }),
  "notify.stop": notification("Notify when the context is almost full."),
  "notify.newSession": notification(
    "Notify, once the agent’s turn has ended, when compacting or a new session is advised.",
  ),
  "notify.budget": notification("Notify when a daily, weekly or subscription limit reaches 90%."),
  "notify.caution": notification("Notify once when room is getting short just as large work begins."),
  "notify.alerts": notification(
    "Notify for every threshold alert, not only those that you ask for in a prompt.",
    false,
  ),
  editorTools: setting(() => z.boolean(), {
    default: false,
    description: "Offer Leeway’s MCP tools to this editor’s own chat, so that its agent can check its budget.",
    global: true,
  }),
  trackerPath: setting(() => z.string(), {
    default: "",
    description:
      "Where token_tracker.json is: an absolute path, or one relative to the project. Empty looks in State/ and state/.",
    machine: true,
  }),
  extraFolders: setting(() => z.array(z.string()), {
    default: [],
    description:
      "Further places to look for agents’ files: a home folder, such as that of WSL or a container, or an agent’s own folder.",
    machine: true,
  }),
  "handoff.location": setting(() => z.enum(["project", "agent-memory"]), {
    default: "project",
    description:
      "Where a handoff is saved: in .leeway/ in the project, or in the agent’s memory folder, which every later session loads.",
    machine: true,
  }),
  prices: setting(() => z.array(ownPriceSchema()), {
    default: [],
    description:
      "Your own prices for models, in dollars for a million tokens. They replace list prices and the agent’s figures, in history too.",
    machine: true,
  }),
  "routing.models": setting(() => z.array(candidateSchema()), {
    default: [],
    description:
      "Your models for routing advice: each one’s id, its tier, and the most sensitive data that it is cleared for.",
    machine: true,
  }),
};

export type SettingName = keyof typeof SETTINGS;
export type Settings = { [Name in SettingName]: (typeof SETTINGS)[Name]["default"] };
export const SETTING_NAMES = Object.keys(SETTINGS) as SettingName[];

/** A value that does not fit its setting is named in `invalid`, and the default stands in. */
export function resolveSettings(values: Record<string, unknown>): { settings: Settings; invalid: SettingName[] } {
  const invalid = SETTING_NAMES.filter(
    (name) => name in values && !SETTINGS[name].schema().safeParse(values[name]).success,
  );
  const entries = SETTING_NAMES.map((name) => [
    name,
    name in values && !invalid.includes(name) ? values[name] : SETTINGS[name].default,
  ]);
  return { settings: Object.fromEntries(entries), invalid };
}
