// Starts the command line from V8's code cache. Compiling would take a third of a hook call's whole time.
import { mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Script } from "node:vm";
import { leewayFolder } from "../engine/folders";

const filename = join(__dirname, "cli-main.js");
const command = /^[a-z]+$/.exec(process.argv[2] ?? "")?.[0] ?? "help";
const cache = join(
  leewayFolder(process.env),
  "cache",
  `${process.env.LEEWAY_BUILD}`,
  `${command}-${process.arch}-${process.versions.v8}.code`,
);

// With memory to spare, V8 lets garbage pile up to twice what a scan needs. Flags come first, since cached code depends on them.
if (/^(usage|doctor|report)$/.test(command))
  process.getBuiltinModule("node:v8").setFlagsFromString("--semi-space-growth-factor=1 --heap-growing-percent=25");

function cachedCode(): Buffer | undefined {
  try {
    return readFileSync(cache);
  } catch {
    return undefined;
  }
}

const cachedData = cachedCode();
const source = readFileSync(filename, "utf8");
const script = new Script(`(function (require, __dirname) {${source}\n})`, {
  filename,
  cachedData,
});

// Saved at the end, when the functions that the command needs have been compiled.
if (!cachedData || script.cachedDataRejected) {
  process.once("exit", () => {
    try {
      mkdirSync(dirname(cache), { recursive: true, mode: 0o700 });
      writeFileSync(`${cache}.${process.pid}`, script.createCachedData(), { mode: 0o600 });
      renameSync(`${cache}.${process.pid}`, cache);
    } catch {}
  });
}
script.runInThisContext()(require, __dirname);
