// The part of markdown-it that plans use. The package ships no types.
declare module "markdown-it" {
  export interface Token {
    type: string;
    tag: string;
    /** 1 opens a block and -1 closes it. */
    nesting: number;
    content: string;
    /** The number that an item of an ordered list is written with. */
    info: string;
    /** The first line and the line after the last, counted from 0. */
    map: [number, number] | null;
    children: Token[] | null;
  }

  export interface BlockState {
    src: string;
    line: number;
    /** For each line: where it begins, the length of its indentation, and where it ends. */
    bMarks: number[];
    tShift: number[];
    eMarks: number[];
    push(type: string, tag: string, nesting: number): Token;
  }

  type BlockRule = (state: BlockState, line: number, endLine: number, isProbe: boolean) => boolean;

  export default class MarkdownIt {
    constructor(preset: "commonmark", options?: { maxNesting: number });
    block: { ruler: { at(name: string, rule: BlockRule, options: { alt: string[] }): void } };
    disable(rules: string[]): this;
    parse(source: string, environment: object): Token[];
    parseInline(source: string, environment: object): Token[];
  }
}
