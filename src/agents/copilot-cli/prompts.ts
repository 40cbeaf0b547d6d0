import { unwrapper } from "../kit/prompts";

export const unwrap = unwrapper({ addedTags: ["current_datetime", "reminder"] });
