// The releases and settings whose windows are compared. Older releases lie on either side of a change.

export interface ClaudeRow {
  /** The current one, unless it says otherwise. */
  release?: string;
  model?: string;
  /** A text is written as it is. */
  settings?: object | string;
  project?: object;
  /** By their names in the system's folder. */
  managed?: Record<string, object>;
  /** Leeway is connected, and is given neither these flags nor `env`. */
  flags?: string[];
  state?: object;
  env?: Record<string, string>;
}

export interface CodexRow {
  model: string;
  own?: string;
  project?: string;
  trust?: "trusted" | "untrusted";
}

export interface PiRow {
  provider: string;
  model: string;
  described?: object;
}

export interface OpenCodeRow {
  line: 1 | 2;
  model: string;
  limit?: object;
  compaction?: object;
}

const OPUS = "claude-opus-4-8";
const SONNET = "claude-sonnet-4-5";
/** No catalog knows it, so Leeway has only the agent's guess. */
const OTHER = "house-model";
/** Without it, the scripted model counts as a gateway. */
const DIRECT = { _CLAUDE_CODE_ASSUME_FIRST_PARTY_BASE_URL: "1" };
const MOST = { CLAUDE_CODE_MAX_CONTEXT_TOKENS: "128000" };

const DROP_INS = "managed-settings.d";

const sized = (autoCompactWindow: number): object => ({ autoCompactWindow });
const forModel = (model: string, autoCompactWindow: number | "auto"): object => ({
  modelSettings: { [model]: { autoCompactWindow } },
});
const inReleases = (patches: number[], row: ClaudeRow): ClaudeRow[] =>
  patches.map((patch) => ({ release: `2.1.${patch}`, ...row }));

export const CLAUDE_ROWS: ClaudeRow[] = [
  {},
  ...[OPUS, `${OPUS}[1m]`, SONNET, "claude-opus-4-6", "claude-sonnet-4-6[1m]", OTHER].map((model) => ({ model })),
  { model: `us.anthropic.${SONNET}-20250929-v1:0[1m]` },
  { model: OPUS, settings: { autoCompactEnabled: false, autoCompactWindow: 200_000 } },
  { model: OPUS, state: { autoCompactEnabled: false } },
  { model: OPUS, settings: { autoCompactWindow: 50_000 } },
  { model: OPUS, settings: { autoCompactWindow: 200_000, ...forModel(OPUS, "auto") } },
  { model: OPUS, settings: forModel(OPUS, 300_000), project: { autoCompactWindow: 250_000 } },
  { model: OPUS, settings: { autoCompactWindow: 200_000, env: { CLAUDE_CODE_AUTO_COMPACT_WINDOW: "600k" } } },
  { model: OPUS, project: { env: { DISABLE_AUTO_COMPACT: "1" } } },
  { model: OPUS, env: { CLAUDE_CODE_AUTO_COMPACT_WINDOW: "50000" } },
  { model: OPUS, env: { CLAUDE_CODE_DISABLE_1M_CONTEXT: "1" } },
  { model: OPUS, env: { CLAUDE_CODE_MAX_OUTPUT_TOKENS: "8000" } },
  { model: OPUS, env: { CLAUDE_AUTOCOMPACT_PCT_OVERRIDE: "20" } },
  { model: OPUS, env: MOST },
  { model: OPUS, env: { ...MOST, DISABLE_COMPACT: "1" } },
  { model: SONNET, settings: { autoCompactWindow: 500_000 } },
  { model: SONNET, settings: { model: "sonnet[1m]" } },
  { model: `${SONNET}-20250929`, settings: forModel(SONNET, 150_000) },
  { model: OTHER, settings: { env: MOST } },
  { model: `${OTHER}[1m]`, env: MOST },
  { model: OPUS, settings: '{"autoCompactWindow": 250000, "mod' },
  { model: OPUS, settings: '{"autoCompactWindow": 250000,}' },
  { model: OPUS, settings: { autoCompactWindow: 250_000, permissions: 5 } },
  { model: OPUS, project: sized(250_000), managed: { "managed-settings.json": { ...sized(300_000), model: 5 } } },
  { model: OPUS, managed: { "managed-settings.json": sized(300_000), [`${DROP_INS}/a.json`]: sized(310_000) } },
  {
    model: OPUS,
    managed: { "managed-settings.json": forModel(OPUS, 300_000), [`${DROP_INS}/a.json`]: sized(310_000) },
  },
  { model: OPUS, flags: [], env: { CLAUDE_CODE_AUTO_COMPACT_WINDOW: "600k" } },
  { model: OPUS, flags: ["--settings", '{"env": {"DISABLE_AUTO_COMPACT": "1"}}'] },
  ...inReleases([337, 339, 284, 285], { model: OPUS }),
  ...inReleases([259, 260, 200], { model: OPUS, env: DIRECT }),
  ...inReleases([246, 247], { model: "claude-sonnet-5", env: DIRECT }),
  ...inReleases([322, 323], { model: OTHER }),
  ...inReleases([191, 193], { model: OTHER, env: MOST }),
  ...inReleases([287, 288], { model: OPUS, settings: forModel(OPUS, 150_000) }),
  ...inReleases([100, 200], { model: SONNET }),
  ...inReleases([100, 200], { settings: { model: "sonnet[1m]" } }),
  ...inReleases([100], { settings: { model: "opus", env: { ANTHROPIC_DEFAULT_OPUS_MODEL: "claude-opus-4-6[1m]" } } }),
];

const SMALL = "model_context_window = 100000";

export const CODEX_ROWS: CodexRow[] = [
  ...["gpt-5.5", "gpt-6.2-sol", OTHER].map((model) => ({ model })),
  { model: "gpt-5.5", own: SMALL },
  { model: "gpt-5.5", own: "model_context_window = 200000", project: SMALL, trust: "trusted" },
  { model: "gpt-5.5", project: SMALL, trust: "untrusted" },
  { model: "gpt-5.5", project: SMALL },
];

export const PI_ROWS: PiRow[] = [
  ...["openai-codex", "openai", "github-copilot"].map((provider) => ({ provider, model: "gpt-6.2-sol" })),
  { provider: "openai-codex", model: "gpt-5.6-sol" },
  { provider: "anthropic", model: "claude-opus-5-6" },
  { provider: "openai", model: "gpt-5.5", described: { modelOverrides: { "gpt-5.5": { contextWindow: 900_000 } } } },
  { provider: "local", model: "gpt-5.5", described: { api: "openai-completions", models: [{ id: "gpt-5.5" }] } },
];

const LIMIT = { context: 100_000, output: 8000 };

export const OPENCODE_ROWS: OpenCodeRow[] = ([1, 2] as const).flatMap((line) => [
  { line, model: `anthropic/${SONNET}` },
  { line, model: `anthropic/${SONNET}`, limit: LIMIT },
  { line, model: `anthropic/${SONNET}`, limit: { ...LIMIT, input: 80_000 }, compaction: { reserved: 30_000 } },
]);
