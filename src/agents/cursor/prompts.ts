import { unwrapper } from "../kit/prompts";

export const unwrap = unwrapper({
  addedTags: ["timestamp", "attached_files", "additional_data"],
  enclosingTags: ["user_query"],
});
