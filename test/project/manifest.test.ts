import { statSync } from "node:fs";
import { expect, test } from "vitest";
import manifest from "../../package.json";
import { settingsContribution } from "../../scripts/settings-contribution";

test("the manifest's settings are those of the schema (npm run manifest writes them)", () => {
  expect(manifest.contributes.configuration).toEqual(settingsContribution());
});

test("the package stays under 1.5 MB", () => {
  expect(statSync("leeway.vsix").size).toBeLessThan(1_500_000);
});
