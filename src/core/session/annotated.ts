import type { BriefScan } from "../dispatch/dispatches";
import type { SessionEvent } from "../events";
import type { Task } from "../plan/task";

/** An event, with what only a large library could find in it. The engine adds that before the fold sees it. */
export type AnnotatedEvent = SessionEvent & {
  /** Of a call that holds a plan. */
  tasks?: Task[];
  /** Of a dispatch. */
  briefScan?: BriefScan;
};
