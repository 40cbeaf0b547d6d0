import type { WindowRules } from "../../core/session/window-rules";
import type { SessionFacts } from "../kit/agent";
import { CLAUDE_WINDOW, standardClaudeWindow } from "../kit/windows";

export const windowRules = ({ model }: SessionFacts): WindowRules => ({
  listed: model.endsWith(":1m") ? CLAUDE_WINDOW.large : standardClaudeWindow(model, "opt-in"),
});
