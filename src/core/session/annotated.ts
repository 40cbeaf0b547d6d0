import type { BriefScan } from "../dispatch/dispatches";
import type { SessionEvent } from "../events";
import type { Plan } from "../plan/task";

/** An event, with what only a large library could find in it. The engine adds that before the fold sees it. */
export type AnnotatedEvent = SessionEvent & {
  /** Of a call or a prompt that holds a plan. */
  plan?: Plan;
  /** Of a dispatch. */
  briefScan?: BriefScan;
};
