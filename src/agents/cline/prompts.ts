import { unwrapper } from "../kit/prompts";

export const unwrap = unwrapper({
  addedTags: ["environment_details"],
  enclosingTags: ["user_message", "user_input", "feedback"],
});
