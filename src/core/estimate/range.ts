export interface Range {
  low: number;
  mid: number;
  high: number;
}

export const MARGIN = 0.25;

export const noRange = (): Range => ({ low: 0, mid: 0, high: 0 });

export const addRanges = (a: Range, b: Range): Range => ({
  low: a.low + b.low,
  mid: a.mid + b.mid,
  high: a.high + b.high,
});

export const mapRange = ({ low, mid, high }: Range, change: (value: number) => number): Range => ({
  low: change(low),
  mid: change(mid),
  high: change(high),
});

export const exactly = (value: number): Range => ({ low: value, mid: value, high: value });

export const midpoint = (range: Range): number => (range.low + range.high) / 2;

/** At least ±25% around an estimate. `doubt` widens it by tokens that may or may not be there. */
export function rangeAround(estimate: number, doubt = 0): Range {
  const mid = Math.round(estimate);
  return roundOutward({ low: Math.max(0, mid - doubt) * (1 - MARGIN), mid, high: (mid + doubt) * (1 + MARGIN) });
}

/** The `doubt` with which a range around its middle would cover this one. */
export const doubtIn = ({ low, mid, high }: Range): number =>
  Math.round(Math.max(0, high / (1 + MARGIN) - mid, mid - low / (1 - MARGIN)));

/** Bounds get two significant digits, since more would claim a precision that an estimate lacks. */
export function roundOutward({ low, mid, high }: Range): Range {
  return { low: toTwoDigits(low, Math.floor), mid: Math.round(mid), high: toTwoDigits(high, Math.ceil) };
}

function toTwoDigits(value: number, round: (value: number) => number): number {
  const unit = 10 ** Math.max(0, String(Math.floor(value)).length - 2);
  return round(value / unit) * unit;
}
