import { cpSync } from "node:fs";
import { join } from "node:path";
import { statOf } from "../platform/files";
import type { Store } from "../platform/store";
import { snapDataFolder, type Variables } from "../platform/system";
import { writeFiles } from "../platform/write";

/** Release 0.1.0 kept its data inside the editor's Snap. It is copied once, and replaces nothing. */
export function takeOverSnapData(store: Store, env: Variables): void {
  const snap = !env.LEEWAY_HOME && snapDataFolder(env);
  if (!snap) return;
  const mark = join(snap, "leeway/taken-over");
  if (!statOf(join(snap, "leeway")) || statOf(mark)) return;
  for (const name of ["ledger", "observed", "connections", "settings.json"]) {
    const old = join(snap, "leeway", name);
    if (statOf(old)) cpSync(old, store.path(name), { recursive: true, force: false });
  }
  writeFiles([{ path: mark, content: "" }]);
}
