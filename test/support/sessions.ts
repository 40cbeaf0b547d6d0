import { join } from "node:path";
import { ClaudeLog } from "./claude";

/** A session in a folder of the home, whose next record is `ago` milliseconds old. */
export const claudeIn = (home, folder, id, ago = 60_000) =>
  Object.assign(new ClaudeLog(home, id, join(home.path, folder)), { time: Date.now() - ago });
