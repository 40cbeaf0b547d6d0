// Roo Code began as a fork of Cline, and keeps its tasks in the form that Cline used to.
import { defineAgent } from "../kit/define";
import { folderNamed } from "../kit/paths";
import {
  clineRoots,
  clineSessions,
  clineSubagents,
  modelSource,
  recogniseCline,
  recogniseRoo,
  rooRoots,
  rooSessions,
} from "./paths";
import { sessionFormat } from "./reader";
import { clineModelFormat, rooModelFormat, taskFormat } from "./task";
import { windowRules } from "./window";

const shared = { typicalFixedPrompt: 11_000, omitsToolResults: true, readerRevision: 3, windowRules };

export const cline = defineAgent({
  name: "cline",
  ownFolder: folderNamed(".cline"),
  label: "Cline",
  compaction: { command: "/smol" },
  ...shared,
  formats: { session: sessionFormat, task: taskFormat(false), model: clineModelFormat },
  roots: clineRoots,
  sessions: clineSessions,
  recognise: recogniseCline,
  sideSources: (main) => [modelSource(main, "task_metadata.json")],
  subagents: clineSubagents,
});

export const roo = defineAgent({
  name: "roo",
  label: "Roo Code",
  ...shared,
  formats: { task: taskFormat(true), model: rooModelFormat },
  roots: rooRoots,
  sessions: rooSessions,
  recognise: recogniseRoo,
  sideSources: (main) => [modelSource(main, "api_conversation_history.json")],
});
