// Programs that start an agent put blocks of their own around a prompt. There are too many to list, so a block is
// judged by its place and by the words in its name.
import { leadingBlock, peel, type TaggedBlock, trailingBlock } from "../../core/activity/tagged-blocks";

const REQUEST =
  /^(?:(?:user|human|current)[-_]?)?(?:request|query|prompt|message|input|task|question|goal|objective)(?:[-_]description)?$/i;
const MACHINE_MADE =
  /system|context$|reminder|environment|notification|notice|hook|metadata|attach|memory|history|aborted|caveat|[-_](?:instructions?|info|rules|mode|preamble)$|^(?:skill|file|tick)$/i;
const ATTACHED = /\battached (?:these|this|the following) files?\b.*((?:\n- .+)+)/;

const isRequest = ({ name }: TaggedBlock): boolean => REQUEST.test(name);
const isMachineMade = ({ name }: TaggedBlock): boolean => MACHINE_MADE.test(name);

/** Pasted HTML and XML mostly have names of one word. */
const isWrapper = (block: TaggedBlock): boolean =>
  isRequest(block) || isMachineMade(block) || /[-_]|^instructions?$/i.test(block.name);

const nameIn = ({ attributes }: TaggedBlock): string | undefined => /\bname="([^"]+)"/.exec(attributes)?.[1];

/** Some frameworks mark a prompt's fields with lines such as `[[ ## question ## ]]`. */
const FIELD_MARK = /^\[\[ ## (\w+) ## \]\]$/m;

function requestField(prompt: string): string | undefined {
  const parts = prompt.split(FIELD_MARK);
  const mark = parts.findLastIndex((part, index) => index % 2 === 1 && REQUEST.test(part));
  return mark < 0 ? undefined : parts[mark + 1]?.trim();
}

const DEEPEST_WRAPPING = 3;

export function withoutLauncher(prompt: string, depth = 1): string {
  const field = prompt.startsWith("[[") ? requestField(prompt) : undefined;
  const before = peel(field ?? prompt, leadingBlock, isWrapper);
  const after = peel(before.rest, trailingBlock, (block) => isMachineMade(block) || isRequest(block));
  const blocks = [...before.blocks, ...after.blocks.toReversed()];
  const inside = (block: TaggedBlock): string =>
    depth < DEEPEST_WRAPPING ? withoutLauncher(block.inside, depth + 1) : block.inside;
  const requestsIn = (edge: TaggedBlock[]): string[] => edge.filter(isRequest).map(inside);

  const words = [...requestsIn(before.blocks), after.rest, ...requestsIn(after.blocks).toReversed()]
    .filter(Boolean)
    .join("\n\n");
  const skill = blocks.filter(({ name }) => name === "skill").map(nameIn)[0];
  if (skill) return `/skill:${skill} ${words}`.trim();
  if (words) return words;
  // With no words outside them, the user wrote the blocks that no machine would, or only attached files.
  const written = blocks.filter((block) => !isMachineMade(block)).map(inside);
  return written.filter(Boolean).join("\n\n") || blocks.flatMap(attachedFiles).join("\n");
}

/** As the user would have mentioned them. */
function attachedFiles(block: TaggedBlock): string[] {
  const paths =
    block.name === "file" ? [nameIn(block)] : ATTACHED.exec(block.inside.slice(0, 10_000))?.[1]?.split("\n- ");
  return (paths ?? []).filter(Boolean).map((path) => `@${path}`);
}
