const layer = (name, from, to) => ({ name, severity: "error", from, to });

module.exports = {
  forbidden: [
    layer("core-knows-no-other-layer", { path: "^src/core" }, { path: "^(src/(?!core)|webview)" }),
    layer("core-does-no-io", { path: "^src/core" }, { dependencyTypes: ["core"] }),
    layer("agents-know-only-core", { path: "^src/agents" }, { path: "^(src/(?!core|agents)|webview)" }),
    layer("agents-do-no-io", { path: "^src/agents" }, { dependencyTypes: ["core"], pathNot: "^(path|url|crypto)$" }),
    layer("agents-are-independent", { path: "^src/agents/([^/]+)/" }, { path: "^src/agents/(?!$1/)[^/]+/" }),
    layer("only-the-list-names-agents", { pathNot: "^src/agents" }, { path: "^src/agents/[^/]+/" }),
    layer("engine-has-no-interface", { path: "^src/engine" }, { path: "^(src/(cli|extension)|webview)" }),
    layer("cli-needs-no-editor", { path: "^src/cli" }, { path: "^(src/extension|webview)" }),
    layer("extension-needs-no-cli", { path: "^src/extension" }, { path: "^src/cli" }),
    layer("only-the-extension-imports-vscode", { pathNot: "^src/extension" }, { path: "^vscode$|@types/vscode" }),
    layer(
      "webview-only-draws",
      { path: "^webview" },
      { path: "^src/(?!core/format)", dependencyTypesNot: ["type-only"] },
    ),
    layer("no-cycles", {}, { circular: true, viaOnly: { dependencyTypesNot: ["type-only", "type-import"] } }),
  ],
  options: {
    doNotFollow: { path: "node_modules" },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: "tsconfig.json" },
  },
};
