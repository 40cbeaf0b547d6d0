// One model goes by many ids: clouds and gateways add their own names, regions and versions to the maker's.

export interface ModelId {
  /** The maker's own name for the model, in lower case. */
  name: string;
  /** The gateway or runner before the first slash. */
  route?: string;
  /** Where a Bedrock id has it served, unless that is anywhere. */
  region?: string;
  isFast: boolean;
}

const LONGEST_ID = 300;
const BEDROCK_CLAUDE = /^(?:([a-z-]+)\.)?anthropic\.(?=claude-)/;

export function parseModelId(id: string): ModelId {
  const parts = id.slice(0, LONGEST_ID).toLowerCase().split("/");
  const last = (parts.pop() as string).replace(/\[[^[]*\]$/, "");
  const bedrock = BEDROCK_CLAUDE.exec(last);
  let name = last.slice(bedrock?.[0].length);
  if (name.startsWith("claude-")) name = name.replace(/(-v\d+(:\d+)?)?(@\w+)?$/, "").replace(/(\d)\.(\d)/, "$1-$2");
  // Cursor keeps the order that Claude's names had up to 3.7.
  name = name.replace(/^claude-([4-9](?:-\d)?)-(opus|sonnet|haiku)\b/, "claude-$2-$1");
  const isFast = /^(claude|gpt)-.*-fast$/.test(name);
  // An id with no profile is served in the caller's own region.
  const region = bedrock && bedrock[1] !== "global" ? (bedrock[1] ?? "regional") : undefined;
  return { name: isFast ? name.slice(0, -"-fast".length) : name, route: parts[0], region, isFast };
}

export const withoutDate = (name: string): string => name.replace(/-(\d{8}|\d{4}-\d\d-\d\d|latest)$/, "");

/** Equal for all ids of one model. */
export const plainName = (id: string): string => withoutDate(parseModelId(id).name);
