// The reference data, which is other people's and lies beside the checkout. Tests that need it skip without it.

import { cpSync, readdirSync, readFileSync } from "node:fs";
import { hasSharedData, sharedPath } from "../../scripts/shared-data";
import { reportView } from "../../src/present/report";
import { Home } from "./home";

export { hasSharedData };

export const captureNames = (pattern) =>
  hasSharedData ? readdirSync(sharedPath("data/captures")).filter((name) => pattern.test(name)) : [];

export function capture(name) {
  const home = new Home();
  cpSync(sharedPath("data/captures", name, "home"), home.path, { recursive: true });
  home.project = "/home/dev/demo";
  return { home, truth: JSON.parse(readFileSync(sharedPath("data/captures", name, "truth.json"), "utf8")) };
}

export function publicFiles() {
  if (!hasSharedData) return [];
  const names = readdirSync(sharedPath("data/public"), { recursive: true });
  return names.filter((name) => /(?<!\.meta)\.jsonl?$/.test(name)).map((name) => sharedPath("data/public", name));
}

export async function reportsIn(home) {
  const project = home.open();
  const reports = [];
  for (const { key } of project.sessions.list(project.workspace))
    reports.push(reportView(await home.api(project).report({ session: key })));
  return reports;
}
