// What the estimator counts. Tokenizers split where the kind of character changes, inside unusual letter pairs and
// along long runs, so each character adds to two counters: its pair with the one before, and its place in a run.

const KINDS = [
  "lower",
  "upper",
  "digit",
  "space",
  "newline",
  "tab",
  "stop",
  "joiner",
  "bracket",
  "quote",
  "mark",
  "wide",
] as const;
type Kind = (typeof KINDS)[number];

/** Characters outside ASCII, by the first code unit of each block, with a typical cost to start the fit from. */
const SCRIPTS: [first: number, name: string, tokens: number][] = [
  [0x0080, "latin symbol", 1],
  [0x00c0, "latin accent", 0.8],
  [0x0100, "latin extended", 0.9],
  [0x0250, "phonetic", 1.5],
  [0x0300, "combining mark", 1.2],
  [0x0370, "greek", 0.7],
  [0x0400, "cyrillic", 0.35],
  [0x0450, "cyrillic extended", 0.6],
  [0x0458, "rare cyrillic", 1.2],
  [0x0530, "armenian", 0.8],
  [0x0590, "hebrew point", 1.2],
  [0x05d0, "hebrew", 0.7],
  [0x0600, "arabic", 0.7],
  [0x0671, "rare arabic", 1],
  [0x0700, "other alphabet", 1],
  [0x0900, "devanagari", 0.75],
  [0x0980, "other alphabet", 1],
  [0x0e00, "thai", 0.85],
  [0x0e80, "other alphabet", 1],
  [0x1e00, "vietnamese", 1],
  [0x1f00, "other alphabet", 1],
  [0x2000, "typography", 1],
  [0x2070, "symbol", 1.5],
  [0x2500, "box", 1],
  [0x25a0, "symbol", 1.5],
  [0x2c00, "other alphabet", 1],
  [0x3000, "wide punctuation", 1],
  [0x3040, "kana", 0.8],
  [0x3100, "other alphabet", 1],
  [0x3200, "symbol", 1.5],
  [0x3400, "other alphabet", 1],
  [0x4e00, "han", 1.1],
  [0xa000, "other alphabet", 1],
  [0xac00, "hangul", 1.2],
  [0xd800, "rare letter half", 2.4],
  [0xd83c, "emoji half", 1.2],
  [0xd83f, "rare letter half", 2.4],
  [0xdc00, "emoji half", 1.2],
  [0xe000, "symbol", 1.5],
  [0xf900, "other alphabet", 1],
  [0xfe00, "symbol", 1.5],
  [0xfe70, "other alphabet", 1],
  [0xfeff, "symbol", 1.5],
  [0xff00, "wide punctuation", 1],
];

const LETTERS = "abcdefghijklmnopqrstuvwxyz";

const ASCII_KINDS: [characters: string, Kind][] = [
  [LETTERS, "lower"],
  [LETTERS.toUpperCase(), "upper"],
  ["0123456789", "digit"],
  [" ", "space"],
  ["\r\n", "newline"],
  ["\t", "tab"],
  [".,:;", "stop"],
  ["-_/", "joiner"],
  ["()[]{}", "bracket"],
  ["\"'`", "quote"],
];

const LONGEST_RUN = 15;
const SCRIPT_NAMES = [...new Set(SCRIPTS.map(([, name]) => name))];

// The counters lie in one array, in these five blocks.
export const LETTER_PAIRS = LETTERS.length ** 2;
const KIND_PAIRS = LETTER_PAIRS;
const RUNS = KIND_PAIRS + KINDS.length ** 2;
const REPEATS = RUNS + KINDS.length * (LONGEST_RUN + 1);
const BY_SCRIPT = REPEATS + KINDS.length;
export const FEATURE_COUNT = BY_SCRIPT + SCRIPT_NAMES.length;

/** What any language may use. The rest are letters. */
const SIGNS = ["latin symbol", "typography", "symbol", "box", "wide punctuation", "emoji half"];

/** The counters of letters outside ASCII, with the bytes that one takes in UTF-8. */
export const ALPHABETS: { name: string; index: number; bytes: number }[] = SCRIPT_NAMES.map((name, place) => ({
  name,
  index: BY_SCRIPT + place,
  bytes: SCRIPTS.some((script) => script[1] === name && script[0] >= 0x800) ? 3 : 2,
})).filter(({ name }) => !SIGNS.includes(name));

const LOWER = KINDS.indexOf("lower");
const WIDE = KINDS.indexOf("wide");
const NEWLINE = KINDS.indexOf("newline");
const LOWER_A = 97;

/** For ASCII, a character's kind; above it, its script. */
const CLASS_OF = new Uint8Array(0x10000).fill(KINDS.indexOf("mark"), 0, 128);
for (const [place, [first, name]] of SCRIPTS.entries())
  CLASS_OF.fill(SCRIPT_NAMES.indexOf(name), first, SCRIPTS[place + 1]?.[0]);
for (const [characters, kind] of ASCII_KINDS)
  for (const character of characters) CLASS_OF[character.charCodeAt(0)] = KINDS.indexOf(kind);

export function countFeatures(text: string, counts: Uint32Array): void {
  let previous = 0;
  let previousKind = NEWLINE;
  let run = 0;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    let kind = CLASS_OF[code] as number;
    if (code > 127) {
      (counts[BY_SCRIPT + kind] as number)++;
      kind = WIDE;
    }
    if (kind !== previousKind) {
      run = 0;
      (counts[KIND_PAIRS + previousKind * KINDS.length + kind] as number)++;
    } else if (kind === LOWER || code !== previous) {
      if (kind === LOWER) (counts[(previous - LOWER_A) * LETTERS.length + code - LOWER_A] as number)++;
      if (run < LONGEST_RUN) run++;
      (counts[RUNS + kind * (LONGEST_RUN + 1) + run] as number)++;
    } else (counts[REPEATS + kind] as number)++;
    previous = code;
    previousKind = kind;
  }
}

/** Weights are stored as whole thousandths of a token. */
export const WEIGHT_UNIT = 1000;

export function tokensOf(counts: Uint32Array, weights: Int32Array): number {
  let total = 0;
  for (let index = 0; index < FEATURE_COUNT; index++) total += (counts[index] as number) * (weights[index] as number);
  return Math.max(1, Math.round(total / WEIGHT_UNIT));
}

export type Feature =
  | { type: "letters"; pair: string }
  | { type: "change"; from: Kind; to: Kind }
  | { type: "run"; kind: Kind; place: number }
  | { type: "repeat"; kind: Kind }
  | { type: "script"; name: string; typicalTokens: number; isLetter: boolean };

/** What a counter means, for the script that fits the weights. */
export function describeFeature(index: number): Feature {
  const kindAt = (position: number): Kind => KINDS[Math.floor(position)] as Kind;
  if (index < KIND_PAIRS) {
    return { type: "letters", pair: LETTERS.charAt(index / LETTERS.length) + LETTERS.charAt(index % LETTERS.length) };
  }
  if (index < RUNS) {
    const offset = index - KIND_PAIRS;
    return { type: "change", from: kindAt(offset / KINDS.length), to: kindAt(offset % KINDS.length) };
  }
  if (index < REPEATS) {
    const offset = index - RUNS;
    return { type: "run", kind: kindAt(offset / (LONGEST_RUN + 1)), place: offset % (LONGEST_RUN + 1) };
  }
  if (index < BY_SCRIPT) return { type: "repeat", kind: kindAt(index - REPEATS) };
  const name = SCRIPT_NAMES[index - BY_SCRIPT] as string;
  const typicalTokens = SCRIPTS.find((script) => script[1] === name)?.[2] ?? 1;
  return { type: "script", name, typicalTokens, isLetter: !SIGNS.includes(name) };
}
