// Runs inside the agent. Of a response's content it takes only the length.

import type { EventBody } from "../../core/events";
import { StreamMeter } from "../../core/speed/stream-meter";
import type { Json } from "../kit/json";
import { count, text } from "../kit/json";

interface Context {
  sessionManager: { getSessionId(): string };
  getContextUsage?(): Json | undefined;
}

interface Api {
  on(event: string, handler: (event: Json, context: Context) => void): void;
}

const REPORT_EVERY_MS = 400;

export function runExtension(api: Api, record: (session: string, events: EventBody[]) => void): void {
  let meter = new StreamMeter();
  let reportedAt = 0;
  let reportedWindow = "";

  const report = ({ message }: Json, context: Context, done: boolean): void => {
    const session = context.sessionManager.getSessionId();
    const [model, stop] = [text(message?.model), text(message?.stopReason)];
    const window = count(context.getContextUsage?.()?.contextWindow);
    const stream = meter.timing(done ? count(message?.usage?.output) : undefined);
    const ending = done && { toolCall: stop === "toolUse", aborted: /^(error|aborted)$/.test(stop) };
    const events: EventBody[] = [{ kind: "stream", key: String(message?.timestamp), model, stream, done, ...ending }];
    if (`${session} ${model} ${window}` !== reportedWindow && done) {
      reportedWindow = `${session} ${model} ${window}`;
      events.push({ kind: "window", tokens: window });
    }
    reportedAt = performance.now();
    record(session, events);
  };

  api.on("message_update", (event, context) => {
    const { length } = text(event.assistantMessageEvent?.delta);
    if (length) meter.update(performance.now(), length);
    if (length && performance.now() - reportedAt > REPORT_EVERY_MS) report(event, context, false);
  });

  api.on("message_end", (event, context) => {
    if (text(event.message?.role) !== "assistant") return;
    report(event, context, true);
    meter = new StreamMeter();
  });
}
