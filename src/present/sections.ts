// Reports are sections of labelled lines, which each interface lays out in its own way.

export interface Line {
  label: string;
  text: string;
}

export interface Section {
  title: string;
  lines: Line[];
}

export type OptionalLine = [label: string, text: string | false | null | undefined];

/** Lines with no text are left out. */
export const section = (title: string, lines: OptionalLine[]): Section => ({
  title,
  lines: lines.flatMap(([label, text]) => (text ? [{ label, text }] : [])),
});
