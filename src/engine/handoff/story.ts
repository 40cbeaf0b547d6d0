import { learnSecrets } from "../../core/handoff/secrets";
import { Story } from "../../core/handoff/story";
import type { KnownSecrets } from "../../core/privacy/known-secrets";
import type { FoundSession } from "../sessions/follower";
import { readSource } from "../sources/read";

/** Reads a session and its subagents from their start. `known` learns the secrets that they name. */
export function readStory({ agent, home, source }: FoundSession, known: KnownSecrets): Story {
  let story = new Story(!agent.omitsToolResults);
  readSource(agent, source, undefined, {
    usageOnly: false,
    forHandoff: true,
    reset() {
      story = new Story(!agent.omitsToolResults);
    },
    event(event) {
      story.add(event);
      learnSecrets(known, event);
    },
  });
  for (const subagent of agent.subagents(source, home)) {
    readSource(agent, subagent, undefined, {
      usageOnly: false,
      reset() {},
      event(event) {
        story.add({ ...event, thread: subagent.thread ?? subagent.path });
        learnSecrets(known, event);
      },
    });
  }
  return story;
}
