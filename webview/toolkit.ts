// The toolkit is retired upstream. This is the only file that knows it.
import { provideVSCodeDesignSystem, vsCodeButton } from "@vscode/webview-ui-toolkit";
import { html, type TemplateResult } from "lit";

provideVSCodeDesignSystem().register(vsCodeButton());

export const button = (
  label: string,
  onClick: () => void,
  appearance: "primary" | "secondary" = "primary",
): TemplateResult => html`<vscode-button appearance=${appearance} @click=${onClick}>${label}</vscode-button>`;
