import { existsSync } from "node:fs";
import { onPath } from "./run";

const MAC_CHROME = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome";

export const findBrowser = (): string | undefined =>
  [process.env.LEEWAY_BROWSER, ...["chromium", "chromium-browser", "google-chrome"].map(onPath), MAC_CHROME].find(
    (path) => path && existsSync(path),
  );
