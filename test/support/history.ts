// The History tab's side of the built engine.
import { expect } from "vitest";
import { startEngine } from "./live";

export async function openHistory(home) {
  const live = await startEngine(home);
  await live.service.refreshHistory();
  return {
    live,
    /** Once its titles have been read. */
    async show(question = {}) {
      const read = () => live.service.history(question);
      await expect
        .poll(async () => JSON.stringify(await read()), { timeout: 30_000 })
        .not.toContain("Reading its title");
      return read();
    },
  };
}
