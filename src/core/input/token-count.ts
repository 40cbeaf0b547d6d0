const LONGEST_COUNT = 40;

/** A count as people type it: 150000, 150,000, 150 000, 150k or 1.5M. */
export function parseTokenCount(typed: string): number | undefined {
  const text = typed.trim();
  if (text.length > LONGEST_COUNT) return undefined;
  if (/^[1-9]\d{0,2}([,._'’\s])\d{3}(\1\d{3})*$/.test(text)) return Number(text.replace(/\D/g, ""));
  const match = /^(\d+(?:\.\d+)?(?:e\+?\d+)?)\s?([kmb]?)$/i.exec(text);
  const amount = match
    ? Math.round(Number(match[1]) * 1000 ** " kmb".indexOf(match[2]?.toLowerCase() || " "))
    : Number.NaN;
  return Number.isSafeInteger(amount) ? amount : undefined;
}
