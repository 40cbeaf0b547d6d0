// The layers of docs/architecture.md. A folder may import only from those before it, so no two import each other.
const within = (layer, folders) => folders.map((folder) => `src/${layer}/${folder}`);

const ORDER = [
  "src/core",
  ...within("core", ["estimate", "privacy", "input", "pricing", "activity", "plan", "dispatch", "settings", "limits"]),
  ...within("core", ["usage", "steps", "session", "speed", "context", "cost"]),
  ...within("core", ["routing", "report", "verdict", "handoff", "savings"]),
  "src/present",
  "src/agents/kit",
  "src/agents/(?!kit/)[^/]+",
  "src/agents",
  "src/demo",
  ...within("engine", ["platform", "sources", "machine", "ledger", "sessions", "connections", "handoff", "live"]),
  "src/engine/savings",
  "src/api",
  "src/api/editor",
  "src/mcp",
  "src/cli/commands",
  "src/cli",
  "src/extension/ui",
  "src/extension/commands",
  "src/extension",
];

const filesIn = (folders) => `^(${folders.join("|")})/[^/]+$`;
const rule = (name, from, to) => ({ name, severity: "error", from, to });
const AT_RUN_TIME = { dependencyTypesNot: ["type-only", "type-import"] };
const FRONT_ENDS = "^src/(cli|mcp|extension)/";

module.exports = {
  forbidden: [
    ...ORDER.map((folder, place) =>
      rule(
        `folders-import-one-way-${place}`,
        { path: filesIn([folder]) },
        { path: "^(src|webview)/", pathNot: filesIn(ORDER.slice(0, place + 1)) },
      ),
    ),
    rule("every-folder-has-a-place", { path: "^src/", pathNot: filesIn(ORDER) }, {}),
    rule("no-cycles", {}, { circular: true, viaOnly: AT_RUN_TIME }),
    rule(
      "core-and-present-do-no-io",
      { path: "^src/(core|present)/" },
      { dependencyTypes: ["core"], pathNot: "^util$" },
    ),
    rule("agents-do-no-io", { path: "^src/agents/" }, { dependencyTypes: ["core"], pathNot: "^(path|url|crypto)$" }),
    rule("words-come-last", { path: "^src/(agents|engine)/" }, { path: "^src/(present|demo)/" }),
    rule("agents-are-independent", { path: "^src/agents/([^/]+)/" }, { path: "^src/agents/(?!$1/|kit/)[^/]+/" }),
    rule("only-the-list-names-agents", { pathNot: "^src/agents/" }, { path: "^src/agents/(?!kit/)[^/]+/" }),
    // Starting from compiled code comes before anything else is loaded.
    rule(
      "front-ends-ask-the-api",
      { path: FRONT_ENDS, pathNot: "^src/cli/start" },
      { path: "^src/(engine|agents|demo)/" },
    ),
    rule(
      "the-extension-host-runs-no-engine",
      { path: "^src/extension/" },
      { path: "^src/(cli|mcp|api)/", pathNot: "^src/api/editor/(rpc|view-protocol)", ...AT_RUN_TIME },
    ),
    // The machine brings every reader with it, which the ledger's bundles would then hold a second time.
    rule(
      "the-ledger-is-given-its-machine",
      { path: "^src/engine/ledger/" },
      { path: "/machine/machine", ...AT_RUN_TIME },
    ),
    rule("only-the-extension-imports-vscode", { pathNot: "^src/extension/" }, { path: "^vscode$|@types/vscode" }),
    rule(
      "webview-only-draws",
      { path: "^webview/" },
      { path: "^src/(?!present/format|core/text|api/editor/rpc)", ...AT_RUN_TIME },
    ),
  ],
  options: {
    doNotFollow: { path: "node_modules" },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: "tsconfig.json" },
  },
};
