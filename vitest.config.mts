import { defineConfig } from "vitest/config";

const project = (name: string, include: string[], testTimeout: number) => ({
  test: { name, include, testTimeout, hookTimeout: testTimeout, setupFiles: ["test/support/setup.ts"] },
});

export default defineConfig({
  test: {
    projects: [
      project("unit", ["test/{core,agents,engine,sqlite,cli,project}/*.test.ts"], 120_000),
      project("editor", ["test/editor/*.test.ts"], 240_000),
      project("platforms", ["test/platforms/*.test.ts"], 240_000),
    ],
  },
});
