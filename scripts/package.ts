import { run } from "./run";

run("npx tsx scripts/build.ts");
run("npx vsce package --no-dependencies --allow-missing-repository --no-rewrite-relative-links --out leeway.vsix");
