/** Four parts that do not overlap. Reasoning is inside `output`. */
export interface Usage {
  input: number;
  cacheRead: number;
  cacheWrite: number;
  output: number;
  /** The log is known to fall short of what was used. */
  lowerBound?: true;
}

export const noUsage = (): Usage => ({ input: 0, cacheRead: 0, cacheWrite: 0, output: 0 });

export function addUsage(a: Usage, b: Usage): Usage {
  return {
    input: a.input + b.input,
    cacheRead: a.cacheRead + b.cacheRead,
    cacheWrite: a.cacheWrite + b.cacheWrite,
    output: a.output + b.output,
    ...((a.lowerBound || b.lowerBound) && { lowerBound: true }),
  };
}

export const addedUp = (usages: Usage[]): Usage => usages.reduce(addUsage, noUsage());

export const promptTokens = (usage: Omit<Usage, "lowerBound">): number =>
  usage.input + usage.cacheRead + usage.cacheWrite;

export const totalTokens = (usage: Usage): number => promptTokens(usage) + usage.output;

/** What counts against the user's own limits. Cache reads would drown everything else. */
export const budgetTokens = (usage: Usage): number => usage.input + usage.cacheWrite + usage.output;

/** In any of the four parts. */
export const hasMoreTokens = (a: Usage, b: Usage): boolean =>
  a.input > b.input || a.cacheRead > b.cacheRead || a.cacheWrite > b.cacheWrite || a.output > b.output;

/** A response is logged again and again as it streams, and the highest output is its final count. */
export const compareOutput = (a: Pick<Usage, "output">, b: Pick<Usage, "output">): number => a.output - b.output;

/** For text that the agent gave no token count for. */
export const CHARACTERS_PER_TOKEN = 4;
