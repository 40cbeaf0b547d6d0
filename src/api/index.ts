// The contract's implementation. `check` and `sessions` are asked all day, so they are bundled here; the rest load when they are asked.

import { checkSession, setTasksLeft, wavesOf } from "./check";
import type { Api } from "./contract";
import type { Scope } from "./scope";
import { dismissSession, listSessions, troubleBeside } from "./sessions";

/** `scope` is called for each question, since a window's folders and settings change. */
export function createApi(scope: () => Scope): Api {
  const connections = (): Promise<typeof import("./connections")> => import("./connections");
  return {
    check: (question) => checkSession(scope(), question),
    setTasksLeft: (change) => setTasksLeft(scope(), change),
    sessions: () => listSessions(scope()),
    troubleBeside: ({ session }) => troubleBeside(scope().project, session),
    dismiss: (change) => dismissSession(scope(), change),
    report: async (question) => (await import("./report")).reportOn(scope(), question),
    waves: (question) => wavesOf(scope(), question),
    estimate: async (question) => (await import("./estimate")).estimate(scope(), question),
    handoff: async (question) => (await import("./handoff")).prepareHandoff(scope(), question),
    saveHandoff: async (handoff) => (await import("./resuming")).saveHandoff(scope().project, handoff),
    route: async (question) => (await import("./route")).routeTask(scope(), question),
    usage: async (question) => (await import("./usage")).usageOn(scope().project, question),
    savings: async (question) => (await import("./savings")).savingsOn(scope().project, question),
    diagnostics: async () => (await import("./diagnostics")).diagnose(scope()),
    connectableAgents: async () => (await connections()).connectableAgents(scope().project.machine),
    changeConnection: async (change) => (await connections()).connect(scope().project.machine, change),
  };
}
