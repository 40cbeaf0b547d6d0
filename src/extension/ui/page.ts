import vscode = require("vscode");

/** The hash of the empty string, for the one empty style element that the toolkit inserts. */
const EMPTY_STYLE = "'sha256-47DEQpj8HBSa+/TImW+5JCeuQeRkm5NMpJWZG3hSuFU='";

export function loadPage(webview: vscode.Webview, extension: vscode.Uri, layout: "sidebar" | "dashboard"): void {
  const dist = vscode.Uri.joinPath(extension, "dist");
  const address = (name: string): vscode.Uri => webview.asWebviewUri(vscode.Uri.joinPath(dist, name));
  const nonce = crypto.randomUUID();
  webview.options = { enableScripts: true, localResourceRoots: [dist] };
  webview.html = `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src ${webview.cspSource} ${EMPTY_STYLE}; script-src 'nonce-${nonce}'">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>Leeway</title>
    <link rel="stylesheet" href="${address("webview.css")}">
  </head>
  <body>
    <main id="leeway" class="${layout}"></main>
    <script nonce="${nonce}" src="${address("webview.js")}"></script>
  </body>
</html>`;
}
