// Loads the command line's bundles from V8's code cache. Compiling would take a third of a hook call's whole time.

import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { Script } from "node:vm";
import { setScanFlags } from "../engine/ledger/scan-flags";
import { leewayFolder } from "../engine/platform/folders";
import { writeFiles } from "../engine/platform/write";

/** A longer run may have collected the code that it began with, and every later start would compile that again. */
const LONGEST_RUN_TO_SAVE_SECONDS = 5;

const command = /^[a-z]+$/.exec(process.argv[2] ?? "sessions")?.[0] ?? "help";
const folder = join(leewayFolder(process.env), "cache", `${process.env.LEEWAY_BUILD}`);
const modules = new Map<string, { exports: unknown }>();
/** By the path of the cache. */
const uncached = new Map<string, Script>();

/**
 * V8 trusts cached code, and crashes on any damage. So the file holds it twice: comparing the halves takes a hundredth
 * of the time that loading a module with a checksum would.
 */
function cachedCode(path: string): Buffer | undefined {
  try {
    const bytes = readFileSync(path);
    const code = bytes.subarray(0, bytes.length / 2);
    return code.length && code.equals(bytes.subarray(code.length)) ? code : undefined;
  } catch {
    return undefined;
  }
}

function saveCode(): void {
  if (process.uptime() > LONGEST_RUN_TO_SAVE_SECONDS) return;
  try {
    for (const [path, script] of uncached) {
      const code = script.createCachedData();
      writeFiles([{ path, content: Buffer.concat([code, code]), disposable: true }]);
    }
  } catch {}
}

function compile(bundle: string): Script {
  const filename = join(__dirname, bundle);
  const cache = join(folder, `${command}-${basename(bundle, ".js")}-${process.arch}-${process.versions.v8}.code`);
  const cachedData = cachedCode(cache);
  // The build leaves only ASCII in it, and decoding UTF-8 would take a millisecond.
  const source = readFileSync(filename, "latin1");
  const script = new Script(`(function (require, module, exports, __dirname) {${source}\n})`, { filename, cachedData });
  if (!cachedData || script.cachedDataRejected) uncached.set(cache, script);
  return script;
}

function load(name: string): unknown {
  if (!name.startsWith("./")) return require(name);
  let module = modules.get(name);
  if (!module) {
    module = { exports: {} };
    modules.set(name, module);
    compile(name).runInThisContext()(load, module, module.exports, __dirname);
  }
  return module.exports;
}

// Flags come first, since cached code depends on them.
if (/^(usage|doctor|report)$/.test(command)) setScanFlags();
// Saved at the end, when the functions that the command needs have been compiled. A server's end comes too late.
process.once("exit", saveCode);
if (command === "mcp") setTimeout(saveCode, 1000).unref();
load("./cli-main.js");
