// One model goes by many ids: dated, marked for the large window, or as a cloud provider spells it.

export const LARGE_MARK = "[1m]";

export const isMarkedLarge = (model: string): boolean => model.toLowerCase().endsWith(LARGE_MARK);

/** `us.anthropic.claude-sonnet-4-5-20250929-v1:0[1m]` is `claude-sonnet-4-5`. Other makers' ids only lose the mark. */
export function plainId(model: string): string {
  const id = model.toLowerCase().replace(/\[.*/, "");
  return (
    /claude(?:-[a-z]+|[-.]\d{1,2}(?!\d))+?(?=-v\d|-latest|[-@]\d{8}|[@:]|$)/.exec(id)?.[0].replaceAll(".", "-") ?? id
  );
}

export const isClaude = (model: string): boolean => plainId(model).startsWith("claude-");

const CHOICE = /^<local-command-stdout>Set model to .{0,30}?(Opus|Sonnet|Haiku|Fable) (\d)(?:\.(\d))?( \(1M)?/;

/** The model that `/model` says it has set, if that is another than the present one. */
export function chosenModel(written: string, present = ""): string | undefined {
  const [, family, major, minor, large] = CHOICE.exec(written) ?? [];
  const id = family && ["claude", family.toLowerCase(), major, minor].filter(Boolean).join("-");
  return id && id !== plainId(present) ? id + (large ? LARGE_MARK : "") : undefined;
}
