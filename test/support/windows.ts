// A Windows machine under Wine, with a user whose name needs quoting.
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { obtainWindowsNode, TOOLS } from "../../scripts/tools";

const PREFIX = join(TOOLS, "wine");
const ENV = {
  PATH: "/usr/bin:/bin",
  HOME: PREFIX,
  WINEPREFIX: PREFIX,
  LANG: "C.UTF-8",
  WINEDEBUG: "-all",
  WINEDLLOVERRIDES: "mscoree,mshtml=",
};

/** Node under Wine crashes when it writes to a Linux pipe, so this runs the program and leaves the result in a file. */
const DRIVER = `
  const fs = require("fs");
  const { program, args, options, holds } = JSON.parse(fs.readFileSync(__dirname + "/request.json"));
  const held = holds && fs.openSync(holds, "r");
  const finish = (error, stdout, stderr) =>
    fs.writeFileSync(__dirname + "/result.json", JSON.stringify({ status: error?.code ?? 0, stdout, stderr }));
  require("child_process").execFile(program, args, options, finish).stdin.on("error", () => {}).end(options.input);
  if (held) setTimeout(() => fs.closeSync(held), 1500);`;

const wine = (...args) => execFileSync("wine", args, { env: ENV, stdio: "ignore" });

export class Windows {
  constructor() {
    if (!existsSync(join(PREFIX, "ready"))) {
      mkdirSync(PREFIX, { recursive: true });
      wine("wineboot", "--init");
      wine("winecfg", "-v", "win10");
      writeFileSync(join(PREFIX, "ready"), "");
    }
    this.root = mkdtempSync(join(PREFIX, "drive_c/pc-"));
    const drive = `C:\\${basename(this.root)}`;
    this.home = `${drive}\\Ada O'Neil (é)`;
    this.project = `${this.home}\\OneDrive - Contoso\\shop`;
    this.node = `${drive}\\Editor 1\\Code.exe`;
    this.cli = `${drive}\\extension\\cli.js`;
    mkdirSync(this.onDisk(this.project), { recursive: true });
    cpSync(obtainWindowsNode(), this.onDisk(this.node));
    cpSync("dist", dirname(this.onDisk(this.cli)), { recursive: true });
    writeFileSync(join(this.root, "driver.cjs"), DRIVER);
  }

  onDisk(path) {
    return join(PREFIX, "drive_c", (/^C:/i.test(path) ? path : `${this.home}\\${path}`).slice(2).replaceAll("\\", "/"));
  }

  write(name, content, flag = "w") {
    mkdirSync(dirname(this.onDisk(name)), { recursive: true });
    writeFileSync(this.onDisk(name), content, { flag });
  }

  read(name) {
    return readFileSync(this.onDisk(name), "utf8");
  }

  /** For the log builders. */
  save(log) {
    this.write(log.path, log.take(), "a");
    return `${this.home}\\${log.path}`;
  }

  /** `holds` is a file that another program keeps open for a moment. */
  run(program, args, { input = "", holds, ...options } = {}) {
    const env = { USERPROFILE: this.home, LEEWAY_SYSTEM_ROOT: this.home, PATH: "C:\\windows\\system32" };
    const request = { program, args, holds, options: { cwd: this.project, env, input, ...options } };
    writeFileSync(join(this.root, "request.json"), JSON.stringify(request));
    rmSync(join(this.root, "result.json"), { force: true });
    wine(obtainWindowsNode(), `C:\\${basename(this.root)}\\driver.cjs`);
    return JSON.parse(readFileSync(join(this.root, "result.json"), "utf8"));
  }

  leeway(args, options) {
    return this.run(this.node, [this.cli, ...args], options);
  }

  /** As an agent runs a line of its settings. */
  cmd(line, payload = "") {
    const input = typeof payload === "string" ? payload : JSON.stringify(payload);
    return this.run("cmd.exe", ["/d", "/s", "/c", `"${line}"`], { input, windowsVerbatimArguments: true });
  }

  remove() {
    rmSync(this.root, { recursive: true, force: true, maxRetries: 5 });
  }
}
