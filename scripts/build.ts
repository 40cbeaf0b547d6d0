// Bundles the extension, the command line, the workers and the webview into dist/.
import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { type BuildOptions, type BuildResult, build, type Metafile, type Plugin } from "esbuild";
import manifest from "../package.json";
import { thirdPartyNotices } from "./notices";

const ENTRIES = {
  extension: "src/extension/activate.ts",
  cli: "src/cli/start.ts",
  "cli-main": "src/cli/main.ts",
  companion: "src/api/pi-extension.ts",
  "engine-worker": "src/api/editor/engine-worker.ts",
  "scan-worker": "src/engine/ledger/scan-worker.ts",
  yaml: "yaml",
};

/** Equal sources give an equal stamp, so an editor and a command line of one release share their caches. */
function buildStamp(): string {
  const hash = createHash("sha256").update(JSON.stringify([manifest.devDependencies, process.argv.slice(2)]));
  const paths = readdirSync("src", { recursive: true, encoding: "utf8" })
    .sort()
    .map((name) => join("src", name));
  for (const path of paths) if (statSync(path).isFile()) hash.update(readFileSync(path));
  return `${manifest.version}-${hash.digest("hex").slice(0, 8)}`;
}

const pending = new Map(Object.entries(ENTRIES));

/** Each `import()` becomes a bundle of its own, which a command that does not need it never reads. */
const lazyBundles: Plugin = {
  name: "lazy-bundles",
  setup(bundler) {
    // Presets are read synchronously, so their parser is loaded by `require`.
    bundler.onResolve({ filter: /^yaml$/ }, ({ kind }) =>
      kind === "require-call" ? { path: "./yaml.js", external: true } : undefined,
    );
    bundler.onResolve({ filter: /^\./ }, ({ kind, path, resolveDir }) => {
      if (kind !== "dynamic-import" || resolveDir.includes("node_modules")) return undefined;
      const source = resolve(resolveDir, path);
      const name = relative("src", source).split(/[\\/]/).slice(-2).join("-");
      pending.set(name, `${source}.ts`);
      return { path: `./${name}.js`, external: true };
    });
  },
};

/** Libraries that several lazy bundles use are shipped once. The entries keep theirs, since each further file slows a start. */
const SHARED_LIBRARIES: Record<string, string> = {
  "@secretlint/core": "secret-scanner",
  "@secretlint/secretlint-rule-preset-recommend": "secret-rules",
  "@exodus/bytes/encoding-lite.js": "encodings",
};

const sharedLibraries: Plugin = {
  name: "shared-libraries",
  setup(bundler) {
    bundler.onResolve({ filter: /^@/ }, ({ kind, path }) => {
      const name = SHARED_LIBRARIES[path];
      if (!name || kind === "entry-point") return undefined;
      pending.set(name, path);
      return { path: `./${name}.js`, external: true };
    });
  },
};

/** jsonc-parser builds its formatter's tables on loading, which would cost every hook call a millisecond. */
const unusedFormatter: Plugin = {
  name: "unused-formatter",
  setup(bundler) {
    bundler.onResolve({ filter: /^\.\/string-intern$/ }, ({ path, resolveDir }) => ({
      path: resolve(resolveDir, `${path}.js`),
      sideEffects: false,
    }));
  },
};

/** So that `cli/start.ts` need not decode it. esbuild escapes all else, but leaves patterns as they are written. */
function escapeToAscii(path: string): void {
  const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  writeFileSync(path, readFileSync(path, "utf8").replace(/[\u0080-\uffff]/g, escaped));
}

const shared: BuildOptions = {
  bundle: true,
  minify: !process.argv.includes("--readable"),
  metafile: true,
  legalComments: "none",
  logLevel: "warning",
};
const forNode: BuildOptions = {
  ...shared,
  platform: "node",
  // The editor runs these with its own Node, hooks included, and Cursor's can be this old.
  target: "node20",
  mainFields: ["module", "main"],
  external: ["vscode"],
  supported: { "dynamic-import": false },
  define: {
    "process.env.LEEWAY_BUILD": JSON.stringify(buildStamp()),
    "process.env.LEEWAY_VERSION": JSON.stringify(manifest.version),
  },
};

async function main(): Promise<void> {
  rmSync("dist", { recursive: true, force: true });
  mkdirSync("dist");
  const results: BuildResult[] = [
    await build({
      ...shared,
      entryPoints: [
        { in: "webview/main.ts", out: "webview" },
        { in: "webview/styles/main.css", out: "webview" },
        { in: "webview/charts/element.ts", out: "charts" },
      ],
      outdir: "dist",
      target: "chrome120",
    }),
  ];
  for (const [name, source] of pending) {
    const banner = name === "cli" ? { js: "#!/usr/bin/env node" } : undefined;
    const plugins = [lazyBundles, unusedFormatter, ...(name in ENTRIES ? [] : [sharedLibraries])];
    const outfile = `dist/${name}.js`;
    results.push(await build({ ...forNode, entryPoints: [source], outfile, banner, plugins }));
    escapeToAscii(outfile);
  }
  writeFileSync(
    "dist/THIRD-PARTY-NOTICES.txt",
    thirdPartyNotices(results.flatMap(({ metafile }) => Object.keys((metafile as Metafile).inputs))),
  );
}

void main();
