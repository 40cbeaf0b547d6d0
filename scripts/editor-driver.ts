// Drives a real editor with the packaged extension, for the end-to-end tests, the benchmark and screenshots.
import type { ChildProcess } from "node:child_process";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type Browser, chromium, type Frame, type Locator, type Page } from "playwright-core";
import { findBrowser } from "./browser";
import { obtainCodeServer, serve } from "./code-server";

const PATIENCE_MS = 60_000;
const OFFLINE = [
  "--disable-quic",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];

export class Editor {
  private constructor(
    private readonly url: string,
    readonly server: ChildProcess,
    private readonly browser: Browser,
    readonly profile: string,
  ) {}

  /** The editor sees only `home`, and none of this process's environment. */
  static async launch(home: string, settings: object = {}, asksForTrust = false): Promise<Editor> {
    const profile = join(home, "editor");
    const { url, server } = await serve(obtainCodeServer(), {
      profile,
      settings,
      asksForTrust,
      env: {
        HOME: home,
        USERPROFILE: home,
        LEEWAY_SYSTEM_ROOT: home,
        PATH: process.env.PATH,
        TMPDIR: process.env.TMPDIR,
      },
    });
    return new Editor(url, server, await chromium.launch({ executablePath: findBrowser(), args: OFFLINE }), profile);
  }

  async open(folder: string, viewport = { width: 1280, height: 900 }, deviceScaleFactor = 1): Promise<EditorWindow> {
    const context = await this.browser.newContext({
      viewport,
      deviceScaleFactor,
      permissions: ["clipboard-read", "clipboard-write"],
    });
    context.setDefaultTimeout(PATIENCE_MS);
    const window = new EditorWindow(await context.newPage());
    const kind = folder.endsWith(".code-workspace") ? "workspace" : "folder";
    await window.page.goto(`${this.url}/?${kind}=${encodeURIComponent(folder)}`);
    await window.status.waitFor();
    return window;
  }

  async close(): Promise<void> {
    await this.browser.close();
    this.server.kill();
  }
}

export class EditorWindow {
  constructor(readonly page: Page) {}

  get status(): Locator {
    return this.page.locator('[id="leeway.leeway.status"]');
  }

  /** The mark for sessions that are not on show. */
  get others(): Locator {
    return this.page.locator('[id="leeway.leeway.others"]');
  }

  /** In the list under the sidebar, with its groups' headings. */
  get sessionRows(): Locator {
    return this.page.locator(".customview-tree .monaco-list-row");
  }

  notification(text: string | RegExp): Locator {
    return this.page.locator(".notification-list-item", { hasText: text });
  }

  async command(title: string): Promise<void> {
    // Keys that are pressed inside a webview reach the workbench late, if at all.
    await this.page.locator(".statusbar").click({ position: { x: 200, y: 10 } });
    await this.page.keyboard.press("F1");
    await this.page.locator(".quick-input-box input").fill(`>${title}`);
    await this.pick(title);
  }

  async pick(text: string | RegExp): Promise<void> {
    // By the label alone, since a recycled row keeps hidden text of an earlier list.
    await this.page.locator(".quick-input-list .label-name", { hasText: text }).first().click();
    // Left over a tab, the pointer would open a hover whose long path covers the editor.
    await this.page.mouse.move(0, 0);
  }

  /** Answers the input box whose title or prompt has `question` in it. */
  async type(question: string, text: string): Promise<void> {
    const input = this.page.locator(".quick-input-widget", { hasText: question }).locator(".quick-input-box input");
    await input.fill(text);
    await input.press("Enter");
  }

  async useTheme(name: string): Promise<void> {
    await this.command("Preferences: Color Theme");
    await this.page.getByPlaceholder(/Select Color Theme/).fill(name);
    await this.pick(name);
    // Webviews get the new colours a moment after the workbench.
    await sleep(1000);
  }

  async view(layout: "sidebar" | "dashboard"): Promise<Frame> {
    for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(20)) {
      for (const frame of this.page.frames()) {
        if (
          await frame
            .locator(`#leeway.${layout} > *`)
            .count()
            .catch(() => 0)
        )
          return frame;
      }
    }
    throw new Error(`The ${layout} did not appear`);
  }

  async openSidebar(): Promise<Frame> {
    await this.status.click();
    return this.view("sidebar");
  }
}
