// Makes leeway.vsix. The stores need absolute links, which vsce makes from the manifest's `repository`.
import { readFileSync, writeFileSync } from "node:fs";
import manifest from "../package.json";
import { run } from "./run";

/** With no address to point at, a page loses its pictures, its links and its list of the manual's pages. */
function standingAlone(name: string): string {
  const text = readFileSync(name, "utf8")
    .replace(/^## Manual$[\s\S]*/m, "")
    .replace(/^!\[.*\n+/gm, "")
    .replace(/\[([^\]]+)\]\((?!https:|#)[^)]+\)/g, "$1");
  writeFileSync(`dist/${name}`, text);
  return `dist/${name}`;
}

run("npx tsx scripts/build.ts");
const pages =
  "repository" in manifest
    ? ""
    : `--allow-missing-repository --readme-path ${standingAlone("README.md")} --changelog-path ${standingAlone("CHANGELOG.md")}`;
run(`npx vsce package --no-dependencies ${pages} --out leeway.vsix`);
