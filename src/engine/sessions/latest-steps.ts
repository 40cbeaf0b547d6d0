import type { Agent, Source } from "../../agents/kit/agent";
import { emptyDetail } from "../../core/session/detail";
import { emptyVitals } from "../../core/session/vitals";
import type { Step } from "../../core/steps/journal";
import { stepsOf } from "../../core/steps/journal";
import { MEBIBYTE } from "../platform/files";
import { foldSource } from "./annotate";

/** Some tens of steps. */
const LAST_BYTES = 4 * MEBIBYTE;

/** The steps at the end of a log, for their names. Their numbers count from where the reading began. */
export async function readLatestSteps(agent: Agent, source: Source, cwd: string | undefined): Promise<Step[]> {
  const fold = { vitals: emptyVitals(cwd), detail: emptyDetail() };
  await foldSource(agent, source, fold, { onlyLastBytes: LAST_BYTES });
  return stepsOf(fold.detail.journal, fold.vitals.steps);
}
