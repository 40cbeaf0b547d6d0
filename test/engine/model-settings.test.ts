import { expect, test } from "vitest";
import { localScope } from "../../src/api/local";
import { routeTask } from "../../src/api/route";
import { Home } from "../support/home";

const GOOD = { id: "large", tier: "deep", clearance: "CONFIDENTIAL" };
const PUBLIC_ONLY = { id: "free", clearance: "PUBLIC" };

function open(content) {
  const home = new Home();
  home.settings(content);
  const project = home.open();
  const { settings, problems } = project.machine;
  const said = problems.list().map(({ message }) => message);
  return { project, models: settings["routing.models"], said: said.join("\n") };
}

test("a model is read in any letter case", () => {
  expect(open({ "routing.models": [{ ID: "Free", tier: "Light", Clearance: " public" }, GOOD] })).toMatchObject({
    models: [{ id: "Free", tier: "light", clearance: "PUBLIC" }, GOOD],
    said: "",
  });
});

test.each([
  [{ id: "free", clearance: "PUBLIK" }, "routing.models.1.clearance"],
  [{ id: "free", clearance: null }, "routing.models.1.clearance"],
  [{ id: "free", clearance: "PUBLIC", Clearance: "INTERNAL" }, "routing.models.1.clearance"],
  [{ id: "free", tier: "hunter2", clearance: "CONFIDENTIAL" }, "routing.models.1.tier"],
  [{ id: "free", effort: 3 }, "routing.models.1.effort"],
  [{ id: "free", allowed: "public" }, "routing.models.1.allowed"],
  [{ model: "free", clearance: "INTERNAL" }, "routing.models.1.id"],
  ["free", "routing.models.1"],
])("%j is named and cleared for PUBLIC only, and the rest is kept", (entry, place) => {
  const { models, said } = open({ "routing.models": [GOOD, entry] });
  expect(models).toEqual([GOOD, PUBLIC_ONLY]);
  expect(said).toContain(place);
  expect(said).toContain('"free" is cleared for PUBLIC data only');
  expect(said).not.toContain("hunter2");
});

test.each([[null], [7], [{ tier: "light" }]])("%j names no model and is left out", (entry) => {
  const { models, said } = open({ "routing.models": [entry, GOOD] });
  expect(models).toEqual([GOOD]);
  expect(said).toMatch(/left out, because routing\.models\.0/);
});

test.each([
  '{"waveSize": 3 "routing.models": [{"id": "free", "clearance": "PUBLIC"}]}',
  '{"routing.models": [{"id": "free", "clearance": "PUB',
  "{routing: {models: [{id: 'free', clearance: 'PUBLIC'}]}}",
  '{"routing.model": [{"id": "free", "clearance": "PUBLIC"}]}',
  '{"routing.models": {"id": "free", "clearance": "PUBLIC"}}',
  '{"routing.models": {"free": {"clearance": "PUBLIC"}}}',
])("with the settings %s, internal data does not go to the model", async (content) => {
  const { project, models, said } = open(content);
  expect(models).toEqual([PUBLIC_ONLY]);
  expect(said).toMatch(/not valid JSON|does not know|not a list/);
  const host = { candidates: [{ id: "free", clearance: "CONFIDENTIAL" as const }] };
  expect(await routeTask(localScope(project), { request: { host } })).toMatchObject({
    action: "escalate",
    model: null,
  });
});
