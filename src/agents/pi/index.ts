// Selesai is built on pi, and writes the same files under its own name.

import type { Agent } from "../kit/agent";
import { defineAgent } from "../kit/define";
import { presetsIn } from "../kit/presets";
import { linkOf } from "./link";
import { configFolder, history, ownFolder, projectFolders, recognise, roots, sessions, subagents } from "./paths";
import { sessionFormat } from "./reader";
import { windowRules } from "./window";

const piLike = (name: string, label: string, typicalFixedPrompt: number): Agent =>
  defineAgent({
    name,
    label,
    command: name,
    compaction: { command: "/compact", takesFocus: true },
    typicalFixedPrompt,
    readerRevision: 3,
    // Its copies keep their times, and it has no totals of its own.
    standsAlone: () => true,
    formats: { session: sessionFormat },
    roots: (home) => roots(name, home),
    ownFolder: ownFolder(name),
    history: (home) => history(name, home),
    sessions: (home, workspace) => sessions(name, home, workspace),
    watched: (home, workspace) => projectFolders(name, home, workspace),
    recognise: (path, opening) => recognise(name, path, opening),
    subagents,
    windowRules: (session, home) => windowRules(name, session, home),
    presets: presetsIn(`.${name}`, (home) => configFolder(name, home)),
    link: linkOf(name),
  });

export const pi = piLike("pi", "pi", 2000);
export const selesai = piLike("selesai", "Selesai", 10_000);
