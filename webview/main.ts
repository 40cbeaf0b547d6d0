import { render } from "lit";
import type { PagePart } from "../src/api/editor/view-protocol";
import type { Snapshot } from "../src/present/snapshot";
import { loadCharts } from "./charts/chart";
import { CHANGED, editor, listeners, navigate, navigation } from "./editor";
import { page } from "./page";

const root = document.getElementById("leeway") as HTMLElement;
const isWide = root.classList.contains("dashboard");
let snapshot: Snapshot | undefined;
/** Outlasts the snapshots without a session that come while another is read. */
let sessionKey: string | undefined;
let alertsSeen: number | null = 0;

function draw(): void {
  if (!snapshot) return;
  const isFirst = !root.firstElementChild;
  render(page(snapshot, isWide), root);
  if (isFirst) {
    queueMicrotask(() => performance.mark("leeway-drawn"));
    loadCharts();
  }
  const { alerts } = snapshot.status;
  if (navigation.tab === (isWide ? "context" : "steps") && alerts !== alertsSeen) {
    alertsSeen = alerts;
    void editor.markAlertsSeen();
  }
}

function reveal(part: PagePart): void {
  navigate(part === "why" || part === "waves" ? { [part]: true } : { tab: part });
  document.getElementById(part)?.scrollIntoView({ block: "nearest" });
}

function show(next: Snapshot): void {
  const isOtherSession = sessionKey && next.session && sessionKey !== next.session.key;
  sessionKey = next.session?.key ?? sessionKey;
  snapshot = next;
  if (isOtherSession) navigate({ stepPages: 1, openRows: [] });
  else draw();
}

listeners.onSnapshot = (json) => show(JSON.parse(json));
listeners.onReveal = reveal;
window.addEventListener(CHANGED, draw);
// Charts are drawn on canvas, so a change of theme reaches them only by drawing again.
new MutationObserver(draw).observe(document.documentElement, { attributeFilter: ["style"] });
void editor.ready();
