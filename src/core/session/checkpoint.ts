import { addUsage } from "../tokens";
import { REPEAT_DISTANCE, type Thread } from "./thread";
import type { Transcript } from "./transcript";

const KEPT_STEPS = 60;
const KEPT_PROMPTS = 200;
const KEPT_DISPATCHES = 10;

/** Drops the words of prompts, and the history that only charts and logs show. What is left gives the same verdict. */
export function condense(transcript: Transcript): Transcript {
  const { conversation } = transcript;
  const { gauge, steps } = conversation;
  return {
    ...transcript,
    main: condenseThread(transcript.main),
    subagents: [],
    conversation: {
      ...conversation,
      gauge: { ...gauge, history: [], growth: gauge.growth.slice(-KEPT_PROMPTS) },
      firstPrompt: conversation.firstPrompt && "",
      steps: {
        ...steps,
        closed: steps.closed.slice(-KEPT_STEPS).map((step) => ({ ...step, name: "" })),
        draft: { ...steps.draft, name: steps.draft.name && "Step" },
      },
    },
  };
}

function condenseThread(thread: Thread): Thread {
  const dropped = thread.responses.slice(0, -REPEAT_DISTANCE);
  return {
    ...thread,
    responses: thread.responses.slice(-REPEAT_DISTANCE),
    earlierUsage: dropped.reduce((total, { usage }) => addUsage(total, usage), thread.earlierUsage),
    streams: thread.streams.slice(-REPEAT_DISTANCE),
    dispatches: { ...thread.dispatches, calls: thread.dispatches.calls.slice(-KEPT_DISPATCHES) },
  };
}

export const RECENT = { steps: KEPT_STEPS, prompts: KEPT_PROMPTS };
