// Starts the command line from V8's code cache. Compiling would take a third of a hook call's whole time.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";
import { setScanFlags } from "../engine/ledger/scan-flags";
import { leewayFolder } from "../engine/platform/folders";
import { writeFiles } from "../engine/platform/write";

const filename = join(__dirname, "cli-main.js");
const command = /^[a-z]+$/.exec(process.argv[2] ?? "sessions")?.[0] ?? "help";
const cache = join(
  leewayFolder(process.env),
  "cache",
  `${process.env.LEEWAY_BUILD}`,
  `${command}-${process.arch}-${process.versions.v8}.code`,
);

// Flags come first, since cached code depends on them.
if (/^(usage|doctor|report)$/.test(command)) setScanFlags();

/**
 * V8 trusts cached code, and crashes on any damage. So the file holds it twice: comparing the halves takes a hundredth
 * of the time that loading a module with a checksum would.
 */
function cachedCode(): Buffer | undefined {
  try {
    const bytes = readFileSync(cache);
    const code = bytes.subarray(0, bytes.length / 2);
    return code.length && code.equals(bytes.subarray(code.length)) ? code : undefined;
  } catch {
    return undefined;
  }
}

const cachedData = cachedCode();
// The build leaves only ASCII in it, and decoding UTF-8 would take a millisecond.
const source = readFileSync(filename, "latin1");
const script = new Script(`(function (require, __dirname) {${source}\n})`, {
  filename,
  cachedData,
});

// Saved at the end, when the functions that the command needs have been compiled.
if (!cachedData || script.cachedDataRejected) {
  process.once("exit", () => {
    try {
      const code = script.createCachedData();
      writeFiles([{ path: cache, content: Buffer.concat([code, code]), disposable: true }]);
    } catch {}
  });
}
script.runInThisContext()(require, __dirname);
