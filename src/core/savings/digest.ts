// All that the savings need of one transcript. It is cached, and has no word from the transcript but its ids and folder.

import { fingerprint } from "../hash";
import { requestsOf } from "./requests";
import { type Setting, type SimulatedRequest, simulate } from "./simulation";
import type { LongOutput, Trace } from "./trace";

export interface Digest {
  ids: string[];
  project: string;
  requests: SimulatedRequest[];
  outputs: (Omit<LongOutput, "name"> & { subject: string })[];
  fixedPrompt?: number;
  fixedParts: Trace["fixedParts"];
}

/** Stands for a file or a command. The name is read from a transcript again when a finding needs it. */
export const subjectKey = ({ name }: LongOutput): string => fingerprint(name);

export function digestOf(trace: Trace, setting: Setting): Digest {
  const { cwd = "", gauge } = setting.session.vitals;
  return {
    ids: [...trace.ids],
    project: cwd,
    requests: simulate(requestsOf(trace.requests, setting.pricesOf), trace.requests, setting),
    outputs: trace.outputs.map((output) => {
      const { name, ...figures } = output;
      return { ...figures, subject: subjectKey(output) };
    }),
    fixedPrompt: gauge.fixedPrompt,
    fixedParts: trace.fixedParts,
  };
}
