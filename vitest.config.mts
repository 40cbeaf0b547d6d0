import { resolve } from "node:path";
import { defineConfig } from "vitest/config";

const project = (name: string, include: string[], testTimeout: number) => ({
  resolve: { alias: { "@secretlint/profiler": resolve("scripts/no-profiler.ts") } },
  test: {
    server: { deps: { inline: ["@secretlint/core"] } },
    name,
    include,
    testTimeout,
    hookTimeout: testTimeout,
    setupFiles: ["test/support/setup.ts"],
  },
});

export default defineConfig({
  test: {
    projects: [
      project("unit", ["test/{core,agents,engine,cli,project}/*.test.ts"], 120_000),
      project("sqlite", ["test/sqlite/*.test.ts"], 120_000),
      project("editor", ["test/editor/*.test.ts"], 240_000),
    ],
  },
});
