import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** The licences of the packages that ended up in a bundle, given the bundler's input paths. */
export function thirdPartyNotices(inputs: string[]): string {
  const folders = new Set(inputs.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []));
  const notices = [...folders].sort().map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
    return `${name} ${version} (${license})\n\n${file ? readFileSync(join(folder, file), "utf8").trim() : ""}`;
  });
  return `${notices.join(`\n\n${"-".repeat(80)}\n\n`)}\n`;
}
