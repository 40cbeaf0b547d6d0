// Writes the settings' schema into package.json.
import { writeFileSync } from "node:fs";
import manifest from "../package.json";
import { settingsContribution } from "./settings-contribution";

const contributes = { ...manifest.contributes, configuration: settingsContribution() };
writeFileSync("package.json", `${JSON.stringify({ ...manifest, contributes }, null, 2)}\n`);
