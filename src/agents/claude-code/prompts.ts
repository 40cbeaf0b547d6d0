import { unwrapper } from "../kit/prompts";

const PLAN_FOOTNOTE = /^If you need specific details from before exiting plan mode.*/m;

export const unwrap = unwrapper({ enclosingTags: ["teammate-message"], addedText: PLAN_FOOTNOTE });
