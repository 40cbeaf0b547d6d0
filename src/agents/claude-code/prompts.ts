import { unwrapper } from "../kit/prompts";

export const unwrap = unwrapper({ enclosingTags: ["teammate-message"] });
