import { join } from "node:path";
import type { Link } from "../kit/link";
import { configFolder } from "./paths";

export const linkOf = (name: string): Link => ({
  afterwards: () => "New sessions report their speed while they stream, and their true window.",

  additions: (home, { extension }) => [
    {
      file: join(configFolder(name, home), "extensions/leeway.js"),
      kind: "file",
      // Installed copies are compared with this text, so its wording stays as it is.
      content: `// Added by Leeway, to record stream timings and counts. "leeway disconnect ${name}" removes it.
import { createRequire } from "node:module";

const companion = ${JSON.stringify(extension)};

export default function (api) {
  try {
    createRequire(companion)(companion).start(api, ${JSON.stringify(name)});
  } catch {}
}
`,
    },
  ],
});
