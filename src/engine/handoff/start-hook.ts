import type { Agent } from "../../agents/kit/agent";
import type { StartHook } from "../../core/handoff/resuming";
import { launcherOf } from "../connections/launcher";
import type { Machine } from "../machine/machine";
import { statOf } from "../platform/files";

/** Undefined for an agent that has no such hook. */
export function startHookOf({ store, homes }: Machine, { link }: Agent, cwd: string): StartHook | undefined {
  const launcher = launcherOf(store);
  const state = link?.hooks?.atStart?.(homes[0], launcher, cwd);
  // Settings get synced to machines where nothing was connected.
  return state && (statOf(launcher.path) ? state : "unconnected");
}
