import { spawnSync } from "node:child_process";
import { dirname } from "node:path";

/** `clip` would read the text in the console's code page. */
const POWERSHELL = [
  "powershell.exe",
  "-NoProfile",
  "-Command",
  "[Console]::InputEncoding = [Text.Encoding]::UTF8; Set-Clipboard -Value ([Console]::In.ReadToEnd())",
];

const TOOLS: Partial<Record<NodeJS.Platform, string[][]>> = { darwin: [["pbcopy"]], win32: [POWERSHELL] };
/** For Wayland, X11 and WSL. Each fails at once where its display is not there. */
const ELSEWHERE = [["wl-copy"], ["xclip", "-selection", "clipboard"], ["xsel", "--clipboard", "--input"], POWERSHELL];

const PATIENCE_MS = 5000;

/** False where there is no clipboard. */
export function copyToClipboard(text: string): boolean {
  return (TOOLS[process.platform] ?? ELSEWHERE).some(([program = "", ...args]) => {
    const { status } = spawnSync(program, args, {
      input: text,
      // Some stay behind to serve the clipboard, and would hold a pipe open.
      stdio: ["pipe", "ignore", "ignore"],
      // Windows looks for a program in the current folder first, which here is someone's repository.
      cwd: dirname(process.execPath),
      // pbcopy takes its encoding from this.
      env: { ...process.env, LC_CTYPE: "UTF-8" },
      timeout: PATIENCE_MS,
    });
    return status === 0;
  });
}
